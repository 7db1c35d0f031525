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
    await page.see('Your clearest habit: you favour rock (12 of 12 times).');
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
