// Windows that share nothing with one another, as if each were on a device of its own.
import { expect, onTestFinished } from 'vitest';

const DESKTOP = { width: 1280, height: 720 };

/** Opening a window costs more than loading the page in it does, so a worker keeps those that it can wipe clean. */
const spares = { plain: [], withClock: [] };

async function open(browser, options) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  return { context, faults, page: await context.newPage() };
}

/** A window that is closed when the test ends, so the test may change anything in it. A fault in a page fails the test. */
export async function newWindow(browser, options) {
  const { context, faults, page } = await open(browser, options);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/**
 * A window that a later test may get, for visits to one origin. Its storage, routes, theme and network are put back.
 * The test must leave nothing else on it, such as a listener. A clock cannot be taken out again, so a window that has one
 * goes only to a test that asks for one.
 */
export async function borrowWindow(browser, origin, { viewport = DESKTOP, hasClock = false }) {
  const pool = hasClock ? spares.withClock : spares.plain;
  const spare = pool.pop();
  const window = spare ?? (await open(browser));
  if (hasClock) await (spare ? window.context.clock.resume() : window.context.clock.install());
  onTestFinished(async () => {
    await giveBack(window, origin, pool);
    expect(window.faults.splice(0)).toEqual([]);
  });
  await window.page.setViewportSize(viewport);
  return window.page;
}

async function giveBack(window, origin, pool) {
  const { context, page } = window;
  if (page.isClosed()) return context.close();
  for (const tab of context.pages()) if (tab !== page) await tab.close();
  await page.goto('about:blank');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.emulateMedia({ colorScheme: 'light' });
  await context.setOffline(false);
  window.devtools ??= await context.newCDPSession(page);
  await window.devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage' });
  pool.push(window);
}
