// Links that are meant for another device: at an address that only this machine reaches, and over plain HTTP at one that a room does.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { piped } from '../cli/piped.ts';
import { inBrowser, LAN, site, visit, visitAs } from '../support/browser.ts';

const WARNING = /Other devices cannot reach this address.*npm run serve -- --host 0\.0\.0\.0.*a new player there/;

/** How many warnings are shown in the card that holds something. */
async function warningsWith(page, thing) {
  await thing.waitFor();
  return page.locator('.card', { has: thing }).getByText(WARNING).filter({ visible: true }).count();
}

const field = (page, label) => page.getByLabel(label, { exact: true });

/** Presses a link's Copy button, and gives what is then pasted into another field. */
async function copyAndPaste(page, label) {
  const row = page.locator('.row', { has: field(page, label) });
  await row.getByRole('button', { name: 'Copy' }).press('Enter');
  await row.getByRole('button', { name: 'Copied' }).and(page.locator(':focus')).waitFor();
  const scrap = await page.evaluateHandle(() => document.body.appendChild(document.createElement('textarea')));
  await scrap.press('ControlOrMeta+V');
  const pasted = await scrap.inputValue();
  await scrap.evaluate((element) => element.remove());
  return pasted;
}

test('the terminal warns of an invite link that only this machine can open', async () => {
  const { url } = await site();
  const { stdout } = await piped(url, '--invite', 'q\n').ended;
  expect(stdout).toMatch(/share this link: .*\nOther devices cannot reach that address.*--host 0\.0\.0\.0/);
});

inBrowser('a link for another device', () => {
  test('comes with one warning, if only this machine can open it', async () => {
    const server = await site();
    const { host, id } = await server.group(3, { hostPlays: false });
    const page = await visitAs(host, `${server.url}/#/match/${id}`);
    const warnings = { lobby: await warningsWith(page, page.getByAltText('QR code')) };
    warnings.hostsLinks = await warningsWith(page, field(page, 'Invite link'));
    await host.start(id);
    await page.see('For the next game');
    warnings.nextGame = await page.locator('.projector').getByText(WARNING).count();

    await page.go('');
    await page.hit('Invite a friend');
    await page.see('Waiting for an opponent');
    warnings.invite = await warningsWith(page, field(page, 'Invite link'));
    await page.go(`match/${(await host.createMatch({ bot: 'random' })).id}`);
    warnings.watchers = await warningsWith(page, field(page, 'Link for watchers'));
    await page.go('me');
    await page.hit('Show my private link');
    warnings.player = await warningsWith(page, field(page, 'Private link'));
    await page.go('design/rules:classic');
    warnings.design = await warningsWith(page, field(page, 'Link to this design'));
    expect(Object.entries(warnings).filter(([, count]) => count !== 1)).toEqual([]);
  });

  test('is copied and works over plain HTTP, with no warning', async () => {
    const url = (await site()).url.replace('127.0.0.1', LAN);
    const [page, other] = [await visit(url), await visit(url)];
    expect(await page.evaluate(() => [isSecureContext, 'clipboard' in navigator])).toEqual([false, false]);
    await page.hit('Pick a winner');
    await page.see('For a projector');
    await page.getByLabel('Your name').fill('amber');
    await page.hit('I only host');
    await other.goto(await copyAndPaste(page, 'Invite link'));
    await other.see('amber invites you');
    expect(await page.getByText('cannot reach').count()).toBe(0);

    await page.go('design/rules:rps-7');
    await other.goto(await copyAndPaste(page, 'Link to this design'));
    const [download] = await Promise.all([other.waitForEvent('download'), other.hit('Save as a rule file')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('sponge');

    await page.go('me');
    await page.hit('Show my private link');
    await other.goto(await copyAndPaste(page, 'Private link'));
    await other.hit('Yes, use this player');
    await expect.poll(() => other.getByLabel('Your name').inputValue()).toBe('amber');

    await page.evaluate(() => (document.execCommand = () => false));
    await page.go('');
    await page.hit('Invite a friend');
    await page.see('Waiting for an opponent');
    await page.hit('Copy');
    await page.see('The link is selected');
    expect(await page.evaluate(() => `${getSelection()}`)).toBe(await field(page, 'Invite link').inputValue());
  });
});
