import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { ADMIN_KEY, backend, sqlite, tools } from './backend.ts';

/** A name for the loopback address that, like a LAN address, browsers do not count as secure. */
export const LAN = 'lan.test';

let browser = null;

const becomes = (state, locator) => expect(locator.waitFor({ state })).resolves.toBeUndefined();

/** A suite whose tests can `visit` the page. */
export function inBrowser(name, suite) {
  describe.skipIf(!tools.chromium)(name, () => {
    beforeAll(async () => {
      const rules = `--host-resolver-rules=MAP ${LAN} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
      browser = await chromium.launch({ executablePath: tools.chromium, args: [rules, '--no-proxy-server'] });
    });
    afterAll(() => browser?.close());
    suite();
  });
}

export const site = async (options = {}) => backend(await sqlite(), { adminKey: ADMIN_KEY, ...options });

/** Opens `url` in a browser of its own. */
export async function visit(url, options = {}, prepare = () => {}) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  async function tab(address, prepare = () => {}) {
    const page = await context.newPage();
    await prepare(page);
    await page.goto(address);
    const control = (name) =>
      page.getByRole('button', { name, exact: true }).or(page.getByRole('link', { name, exact: true }));
    return Object.assign(page, {
      tab,
      control,
      // Two clicks on one spot in quick succession are a double tap, so this uses the keyboard.
      hit: (name) => control(name).and(page.locator(':not([aria-disabled=true])')).press('Enter'),
      see: (text) => becomes('visible', page.getByText(text).first()),
      lose: (text) => becomes('hidden', page.getByText(text).first()),
      told: (text) => becomes('visible', page.getByRole('status').filter({ hasText: text })),
      go: (route) => page.goto(new URL(`#/${route}`, page.url()).href),
      matchId: () => page.waitForURL(/#\/match\//).then(() => page.url().split('/').pop()),
    });
  }
  return tab(url, prepare);
}

/** Opens the page as a player who has been here before. */
export async function visitAs({ id, token }, url, options = {}, prepare = () => {}) {
  const value = JSON.stringify({ id, token, name: 'me' });
  const origins = [{ origin: new URL(url).origin, localStorage: [{ name: 'throwdown:/:player', value }] }];
  return visit(url, { storageState: { cookies: [], origins }, ...options }, prepare);
}

/** Stops the page's clock, so that only `page.clock.runFor` moves it. */
export const stopClock = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
export const withClock = (page) => page.clock.install();

export const PHONE = { viewport: { width: 390, height: 844 } };

/** A point of a control, `across` of the way from its left edge. */
export async function pointOf(page, name, across = 0.5) {
  const { x, y, width, height } = await page.control(name).boundingBox();
  return [x + across * width, y + height / 2];
}

export const focusedText = (page) => page.evaluate(() => document.activeElement.textContent);
