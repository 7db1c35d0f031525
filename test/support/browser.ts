import { describe, expect } from 'vitest';
import { ADMIN_KEY, backend, sqlite, tools } from './backend.ts';
import { withChromium } from './chromium.ts';
import { borrowWindow, newWindow } from './windows.ts';

export { LAN } from './chromium.ts';

let browser = null;

const becomes = (state, locator) => expect(locator.waitFor({ state })).resolves.toBeUndefined();

/** Runs in the page, and resolves once the page has heard of the change, so that the old screen is not taken for the new. */
async function changeRoute(hash) {
  if (location.hash === hash) return;
  location.hash = hash;
  await new Promise((resolve) => addEventListener('hashchange', () => resolve(), { once: true }));
}

/** A suite whose tests can `visit` the page. */
export function inBrowser(name, suite) {
  describe.skipIf(!tools.chromium)(name, () => {
    withChromium.beforeAll(({ browser: ofWorker }) => {
      browser = ofWorker;
    });
    suite();
  });
}

export const site = async (options = {}) => backend(await sqlite(), { adminKey: ADMIN_KEY, ...options });

/** Gives a page the words that the tests are written in. */
function equip(page) {
  const control = (name, state = {}) =>
    page
      .getByRole('button', { name, exact: true, ...state })
      .or(page.getByRole('link', { name, exact: true, ...state }));
  return Object.assign(page, {
    control,
    // A key need not wait until a new control has been there long enough to be tapped.
    hit: (name) => control(name).and(page.locator(':not([data-disabled=true], [data-tapped])')).press('Enter'),
    see: (text) => becomes('visible', page.getByText(text).first()),
    lose: (text) => becomes('hidden', page.getByText(text).first()),
    told: (text) => becomes('visible', page.getByRole('status').filter({ hasText: text })),
    go: (route) => page.evaluate(changeRoute, `#/${route}`),
    matchId: () => page.waitForURL(/#\/match\//).then(() => page.url().split('/').pop()),
    async tab(url) {
      const other = equip(await page.context().newPage());
      await other.goto(url);
      return other;
    },
  });
}

/** Only a window that is set up with no more than a size and a clock can be used again. */
async function windowFor(url, options, prepare) {
  const { viewport, ...others } = options;
  const hasClock = prepare === withClock;
  const isReusable = (!prepare || hasClock) && Object.keys(others).length === 0 && url.startsWith('http');
  if (isReusable) return equip(await borrowWindow(browser, new URL(url).origin, { viewport, hasClock }));
  const page = await newWindow(browser, options);
  await prepare?.(page);
  return equip(page);
}

/** Opens `url` in a browser of its own. `prepare` is given the page before it loads. */
export async function visit(url, options = {}, prepare = undefined) {
  const page = await windowFor(url, options, prepare);
  await page.goto(url);
  return page;
}

/** Loads `url` with a player in the browser's storage. A later load finds whatever the page has left there. */
export async function loadAs({ id, token }, page, url) {
  const stored = JSON.stringify({ id, token, name: 'me' });
  const script = await page.addInitScript((value) => localStorage.setItem('throwdown:/:player', value), stored);
  await page.goto(url);
  await script.dispose();
}

/**
 * Opens the page as a player who has been here before, and waits until the server has welcomed their socket. A screen
 * can be drawn from HTTP alone, so nothing on it shows that the player is present, or will hear of what happens next.
 */
export async function visitAs(player, url, options = {}, prepare = undefined) {
  const page = await windowFor(url, options, prepare);
  let isWelcomed = false;
  page.once('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => (isWelcomed ||= JSON.parse(payload).type === 'welcome')),
  );
  await loadAs(player, page, url);
  await expect.poll(() => isWelcomed).toBe(true);
  return page;
}

/** Holds back what the server sends on the page's socket, from each `hold` until `release`. Call it before the page loads. */
export async function gateSocket(page) {
  let held = null;
  await page.routeWebSocket(/socket/, (near) => {
    near.connectToServer().onMessage((frame) => (held ? held.push(() => near.send(frame)) : near.send(frame)));
  });
  return {
    hold() {
      held = [];
    },
    release() {
      for (const send of held) send();
      held = null;
    },
  };
}

/**
 * Closes a player's socket, and lets the server's time pass until their seat is marked as away. It asks the server rather
 * than a page, since a slow page would let the match's clock run down.
 */
export async function goAway(server, socket, { id, seat }) {
  socket.ws.close();
  await socket.closed;
  const isAway = async () => (await server.watcher.match(id)).seats[seat - 1].away;
  await expect.poll(() => server.pass(1).then(isAway), { interval: 5 }).toBe(true);
}

/** Moves the page's clock on a second and stops it, so that only `page.clock.runFor` moves it. */
export async function stopClock(page) {
  const now = await page.evaluate(() => Date.now());
  // A clock cannot be paused at a time that it has passed, so the date is held still until the pause has arrived.
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now + 1000);
  await page.clock.setSystemTime(now + 1000);
}

export const withClock = (page) => page.clock.install();

export const PHONE = { viewport: { width: 390, height: 844 } };

/** A point of a control, `across` of the way from its left edge. */
export async function pointOf(page, name, across = 0.5) {
  const { x, y, width, height } = await page.control(name).boundingBox();
  return [x + across * width, y + height / 2];
}

/** The words of the control that a finger would touch at a point. */
export const controlAt = (page, point) =>
  page.evaluate(([x, y]) => document.elementFromPoint(x, y).closest('a, button')?.textContent ?? null, point);

export const focusedText = (page) => page.evaluate(() => document.activeElement.textContent);
