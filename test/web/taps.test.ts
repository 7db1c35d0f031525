import { expect, test } from 'vitest';
import {
  focusedText,
  gateSocket,
  inBrowser,
  PHONE,
  pointOf,
  site,
  stopClock,
  visit,
  withClock,
} from '../support/browser.ts';

/** The opening screen, with its clock stopped. From `hold` until `release`, nothing comes from the server's socket. */
async function lobby(choices) {
  const server = await site();
  let gate = null;
  const page = await visit(server.url, PHONE, async (page) => {
    await withClock(page);
    gate = await gateSocket(page);
  });
  await page.see('champion: ');
  for (const [label, value] of Object.entries(choices)) await page.getByLabel(label).selectOption(value);
  await page.evaluate(() => scrollTo(0, 0));
  await stopClock(page);
  async function tap(point, thenMs = 450) {
    await page.mouse.click(...point);
    await page.clock.runFor(thenMs);
  }
  const played = async () =>
    (await server.watcher.listRounds(await page.matchId())).items.map(({ gestures }) => gestures[0]);
  return { page, ...gate, tap, played };
}

/** From when this resolves, a sign-up is held. `signUp` gives its route, once it has been sent. */
async function holdSignUp(page) {
  let onRoute = null;
  const signUp = new Promise((resolve) => (onRoute = resolve));
  await page.route('**/v1/players', onRoute);
  return { signUp };
}

inBrowser('taps against a bot', () => {
  test.each([0, 260])('all play 300 ms apart, however late the answers come, when scrolled %i px', async (scroll) => {
    const { page, hold, release, tap, played } = await lobby({ 'Match length': '20 rounds' });
    await page.evaluate((scroll) => scrollTo(0, scroll), scroll);
    const points = {};
    for (const name of ['rock', 'paper', 'scissors']) points[name] = await pointOf(page, name);

    const { signUp } = await holdSignUp(page);
    await tap(points.rock, 300);
    await tap(points.paper, 300);
    await (await signUp).continue();
    await page.told('Round 2:');
    await tap(points.scissors, 300);
    await page.told('Round 3:');
    hold();
    for (const name of ['paper', 'rock', 'paper']) await tap(points[name], 300);
    release();
    await page.see('checked out in 6 rounds');
    expect(await played()).toEqual(['rock', 'paper', 'scissors', 'paper', 'rock', 'paper']);
  });

  test('a click with no press, as a screen reader may send, is not timed by an earlier press', async () => {
    const { page, tap, played } = await lobby({});
    await tap(await pointOf(page, 'rock'));
    await page.told('Round 1:');
    await page.clock.runFor(1000);
    const [clientX, clientY] = await pointOf(page, 'rock');
    await page.control('rock').evaluate(
      (button, place) => {
        button.dispatchEvent(new MouseEvent('click', { ...place, detail: 1, bubbles: true, cancelable: true }));
      },
      { clientX, clientY },
    );
    await page.told('Round 2:');
    expect(await played()).toEqual(['rock', 'rock']);
  });

  test('tapping on after the end of a large set starts nothing, until the finger has stopped', async () => {
    const { page, tap } = await lobby({ 'Match length': '5 rounds', 'Rule set': 'rps-101' });
    await page.see('Search the gestures');
    const { y } = await page.getByRole('toolbar').boundingBox();
    const point = [60, y + 150];
    for (const round of [1, 2, 3, 4, 5]) {
      await tap(point);
      await page.told(`Round ${round}:`);
    }
    const address = page.url();
    expect(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).textContent, point)).toBe('Rematch');
    for (let taps = 0; taps < 6; taps++) await tap(taps < 3 ? [300, y + 20] : point);
    expect(await page.control('Rematch').evaluate((button) => getComputedStyle(button).opacity)).toBe('0.5');
    await page.clock.runFor(1000);
    expect(page.url()).toBe(address);
    await tap(point);
    await page.told('The match has begun');
  });

  test('the search is emptied by each move, and a word can be typed across the start of the match', async () => {
    const { page, played } = await lobby({ 'Rule set': 'rps-101' });
    await page.getByRole('searchbox').focus();
    const { signUp } = await holdSignUp(page);
    for (const [at, keys] of ['wolf\nmo', 'on\n', 'sun\n'].entries()) {
      await page.keyboard.type(keys);
      if (at === 0) await (await signUp).continue();
      await page.told(`Round ${at + 1}:`);
    }
    expect(await played()).toEqual(['wolf', 'moon', 'sun']);
  });

  test('the focus stays on the gesture, and goes to the result at the end', async () => {
    const { page } = await lobby({ 'Match length': '5 rounds' });
    await page.control('paper').focus();
    for (const round of [1, 2, 3, 4, 5]) {
      await page.keyboard.press('Enter');
      await page.told(`Round ${round}:`);
      await page.clock.runFor(450);
    }
    expect(await focusedText(page)).toMatch(/match.*against a bot is not rated/);

    await page.clock.runFor(1200);
    await page.hit('Rematch');
    await page.told('The match has begun');
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('MAIN');
  });
});
