import { expect, test } from 'vitest';
import { playRound } from '../support/backend.ts';
import { inBrowser, site, visit } from '../support/browser.ts';
import { axeFaults, COLOUR_RULES, outOfReach, resize, saveScreenshot, TIGHT_WINDOWS } from '../support/looks.ts';

const SIZES = [{ width: 1300, height: 800 }, { width: 390, height: 760 }, ...TIGHT_WINDOWS.toReversed()];

/** This one test does the work of many, and on a busy machine would come near the usual limit for a hung one. */
const LONG_TEST_MS = 360_000;

/** A notice, an offer and an ending are whole with no scrolling. Among many gestures, the first will do. */
const ALWAYS_IN_VIEW =
  '.notice p, .notice .button, .gestures:not(.many) button, .many button:first-child, .ending .button';

/** Runs in the page: the controls under 44 px, and the words and codes of up to 12 characters that are split between lines. */
function flaws() {
  const small = [...document.querySelectorAll('a, button, input, select')].filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 43.9;
  });
  const broken = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\b[a-z\d]{2,12}\b/gi)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return [...small.map(({ outerHTML }) => outerHTML), ...broken];
}

async function checkSizes(page, view) {
  for (const size of SIZES) {
    await resize(page, size);
    const name = `${size.width}x${size.height}-${size.text ?? 100}-${view}`;
    if (process.env.SCREENSHOTS) await saveBothThemes(page, name);
    const hidden = await outOfReach(page, ALWAYS_IN_VIEW);
    const unreachable = await outOfReach(page, 'main :is(a, button, input, select)', { mayScroll: true });
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    const found = { name, width, hidden, unreachable, flaws: await page.evaluate(flaws) };
    expect.soft(found).toEqual({ name, width: size.width, hidden: [], unreachable: [], flaws: [] });
  }
}

async function saveBothThemes(page, name) {
  await page.locator('[data-new]').first().waitFor({ state: 'detached' });
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await saveScreenshot(page, `${colorScheme}-${name}`, { fullPage: page.viewportSize().height > 600 });
  }
}

/** The dark theme changes only colours, so only they are checked again in it. */
async function checkThemes(page, view) {
  // Axe passes over a control while it is faded for being new.
  await page.locator('[data-new]').first().waitFor({ state: 'detached' });
  const light = await axeFaults(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  const dark = await axeFaults(page, COLOUR_RULES);
  await page.emulateMedia({ colorScheme: 'light' });
  expect.soft({ view, light, dark }).toEqual({ view, light: [], dark: [] });
}

inBrowser('every screen', () => {
  test('fits each size, and passes axe in both themes', { timeout: LONG_TEST_MS }, async () => {
    const server = await site();
    const [a, b] = [await server.player('W'.repeat(32)), await server.player('guest-1204')];
    await a.quickMatch();
    const rated = { a, b, id: (await b.quickMatch()).id };
    for (const round of [1, 2]) await playRound(rated, round, 'paper', 'rock');
    const page = await visit(server.url);
    async function check(view, sign) {
      await page.see(sign);
      await checkSizes(page, view);
      await checkThemes(page, view);
    }

    await check('home', 'champion: ');
    await page.hit('Invite a friend');
    await page.getByAltText('QR code').waitFor();
    await check('invite', 'Waiting for an opponent');
    await page.go('');
    await page.hit('Quick match');
    await check('queue', 'Waiting for an opponent');
    await page.go('');
    await check('carry-on', 'in the queue');
    const { id, seats } = await b.quickMatch();
    await check('joined', 'has joined');
    await page.hit('Go to the match');
    await b.move(id, 1, 'scissors');
    await page.hit('paper');
    await page.told('Round 1');
    await page.hit('Resign');
    await check('resign', 'loses the match');
    await page.hit('Yes, resign');
    await check('resigned', 'Your rating');
    await b.rematch(id);
    await check('rematch', 'offers a rematch');
    await page.hit('Decline');

    await page.go('');
    await page.getByLabel('Rule set').selectOption('lizard-spock');
    await page.hit('spock');
    await page.hit('Who beats whom');
    await check('match', 'checked out');
    await page.go('');
    await page.getByLabel('Rule set').selectOption('rps-101');
    await check('many', 'Search the gestures');
    await page.hit('electricity');
    await page.hit('Who beats whom');
    await check('match-many', 'checked out');
    for (const [view, route, sign] of [
      ['watch', `match/${rated.id}`, 'wins the match'],
      ['join', `join/${(await a.createMatch()).you.invite}`, 'You are invited'],
      ['host', 'host/loser', 'For a projector'],
      ['dead', 'join/ABC', 'No match has'],
      ['visitor', `match/${(await b.createMatch()).id}`, 'for watching'],
      ['rules', 'rules/fire-water', 'not balanced'],
      ['rules-many', 'rules/rps-101', 'is balanced'],
      ['design', 'design', 'This game is fair'],
      ['join-own', `join/${(await a.createMatch({ ownRules: { extends: 'well' } })).you.invite}`, 'Open a copy'],
      ['design-many', 'design/rules:rps-15', '15 is the most'],
      ['leaderboard', 'leaderboard/classic', 'You are number'],
      ['link', `player/${b.token}`, 'will forget'],
      ['me', 'me', 'Past opponents'],
    ]) {
      await page.go(route);
      await check(view, sign);
    }
    await a.createMatch({ opponent: seats[0].id });
    await check('challenge', 'challenges you');
    await page.hit('Decline');
    await page.hit('Make a new private link');
    await check('new-link', 'The old link stops working');
    await page.go('');
    await page.getByLabel('Rule set').selectOption('classic');
    await page.getByLabel('Invite code').fill('nope');
    await page.hit('Join');
    await check('refusal', 'No match has that invite code');
  });
});
