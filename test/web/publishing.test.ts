import { expect, test } from 'vitest';
import { ADMIN_KEY, backend, postgres, tools } from '../support/backend.ts';
import { inBrowser, site, visit } from '../support/browser.ts';
import { rps } from '../support/cli.ts';

inBrowser('a published rule set', () => {
  test.skipIf(!tools.postgres)('is played, with its emoji, on an open page of another node', async () => {
    const db = await postgres();
    const [one, two] = [await backend(db, { adminKey: ADMIN_KEY }), await backend(db)];
    const page = await visit(two.url);
    await page.see('Make your move');
    await rps(`publish examples/rules/demolition.yaml --server ${one.url}`, { env: { RPS_ADMIN_KEY: ADMIN_KEY } });

    await page.getByLabel('Rule set').selectOption('demolition');
    await page.see('rain to soak it');
    expect(await page.control('dynamite').textContent()).toBe('🧨dynamite');
    expect(await page.control('rock').textContent()).toBe('rock');
    await page.hit('dynamite');
    await page.see('🧨 dynamite against');
    expect(await page.locator('.reveal').textContent()).toContain('🧨');
  });

  test('changes on the Rules screen while that is open, and its description stays text', async () => {
    const { url, admin } = await site();
    const game = { cycle: ['ant', 'bee', 'cat'], emoji: { ant: '🐜' }, description: '<img src=x> & co' };
    await admin.publishRules('zoo', { ...game, eachBeats: 'next' });
    const page = await visit(`${url}/#/rules/zoo`);
    await page.see('<img src=x> & co');
    await page.see('🐜Ant beats bee.');
    await admin.publishRules('zoo', { ...game, eachBeats: 'previous' });
    await page.see('🐜Ant beats cat.');
  });

  test('a large game is searched by emoji', async () => {
    const page = await visit((await site()).url);
    await page.getByLabel('Rule set').selectOption('rps-25');
    await page.getByLabel('Search the gestures').fill('🐍');
    expect(await page.locator('.gestures button').allTextContents()).toEqual(['🐍snake']);
  });
});
