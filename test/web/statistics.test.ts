import { expect, test } from 'vitest';
import { playRound } from '../support/backend.ts';
import { inBrowser, site, visitAs } from '../support/browser.ts';

inBrowser('statistics on the page', () => {
  test('a match ends with the head-to-head record, and You has the figures', async () => {
    const server = await site();
    const match = await server.pair({ rounds: 12 });
    const page = await visitAs(match.a, `${server.url}/#/match/${match.id}`);
    for (let round = 1; round <= 12; round++) await playRound(match, round, 'rock', round > 4 ? 'scissors' : 'paper');
    await page.see('Head to head with b: 1 won, 0 lost, 0 drawn.');

    await page.go('me');
    await page.see('Your last 100 matches');
    expect(await page.locator('.facts dd').allTextContents()).toEqual([
      '1 won, 0 lost, 0 drawn',
      '0 won, 0 lost, 0 drawn',
      '1 win',
    ]);
    await page.see('12 played, 8 won');
    await page.see('Your clearest habit: you favour rock (12 of 12 times). That is in classic.');
  });

  test('each chart says what it covers, and past opponents outlast twenty other matches', async () => {
    const server = await site();
    const match = await server.pair({ rounds: 16, rules: 'rps-25' });
    const { a, b } = match;
    const { gestures } = await a.rules('rps-25');
    for (const [at, gesture] of gestures.slice(0, 16).entries()) await playRound(match, at + 1, gesture, gesture);
    for (let played = 0; played < 21; played++) {
      await a.move((await a.createMatch({ bot: 'random', rounds: 1 })).id, 1, 'rock');
    }
    const page = await visitAs(a, `${server.url}/#/me`);
    await page.see('What you played in the 37 rounds of those matches.');
    expect(await page.locator('h3').allTextContents()).toEqual(['21 rounds of classic', '16 rounds of rps-25']);
    await page.hit('These are the 15 most played. Show all 16');
    await expect.poll(() => page.locator('.chart li').count()).toBe(17);
    expect(await page.locator('.opponents li').allTextContents()).toEqual(['b0 won, 0 lost, 1 drawnChallenge']);
    expect(await page.locator('h2').first().textContent()).toBe('Past opponents');

    await b.erase();
    await page.reload();
    await page.see('deleted player');
    expect(await page.locator('.opponents button').count()).toBe(0);
  });

  test('a voided match says so', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const page = await visitAs(a, `${server.url}/#/match/${id}`);
    await page.see('The match has begun');
    await server.admin.cancelMatch(id);
    await page.told('was voided');
  });
});
