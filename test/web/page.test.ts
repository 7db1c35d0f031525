import { renderSVG } from 'uqr';
import { expect, test } from 'vitest';
import { serve, sqlite } from '../support/backend.ts';
import { inBrowser, LAN, site, visit } from '../support/browser.ts';
import { rps, scratch } from '../support/cli.ts';
import { prefixProxy } from '../support/proxies.ts';

/** The address of a server that is under a path prefix, on plain HTTP. */
async function siteOnLan() {
  const url = await prefixProxy((await site()).url, '/games/rps');
  return url.replace('127.0.0.1', LAN);
}

inBrowser('the page', () => {
  test('the API reference fits a phone, and names the server as the browser reaches it', async () => {
    const url = await siteOnLan();
    const page = await visit(`${url}/docs`, { viewport: { width: 360, height: 800 }, isMobile: true });
    expect(await page.locator('.servers').innerText()).toBe(url);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await page.see('first sign up');
    await page.getByText('Become a player').click();
    await page.hit('Try it out');
    await page.hit('Execute');
    const answer = page.locator('.live-responses-table .highlight-code').first();
    const token = await answer.getByText(/^"[\w-]{30,}"$/).boundingBox();
    const copy = await answer.locator('.copy-to-clipboard').boundingBox();
    expect(token.y + token.height).toBeLessThan(copy.y);
  });

  test('every path parameter of the API is described', async () => {
    const { paths } = await (await fetch(`${(await site()).url}/openapi.json`)).json();
    const parameters = Object.values(paths)
      .flatMap(Object.values)
      .flatMap(({ parameters = [] }) => parameters);
    const inPaths = parameters.filter((parameter) => parameter.in === 'path');
    expect(inPaths.length).toBeGreaterThan(10);
    expect(inPaths.filter(({ description }) => !description)).toEqual([]);
  });

  test('a browser that is too old is told so', async () => {
    const { url } = await site();
    const old = await visit(url, {}, (page) => page.addInitScript(() => delete Array.prototype.toSorted));
    await old.see('It needs Safari 16.4');
    expect(await (await visit(url)).getByText('It needs Safari 16.4').isVisible()).toBe(false);
  });

  test('an invite has the share sheet, and a QR code whose library is loaded only then', async () => {
    const addSheet = () => {
      navigator.share = async (shared) => Object.assign(globalThis, { shared });
    };
    const page = await visit((await site()).url, {}, (page) => page.addInitScript(addSheet));
    const library = page.waitForRequest(/assets\/.*\.js$/);
    await page.hit('Invite a friend');
    await library;
    const link = await page.getByLabel('Invite link').inputValue();
    const picture = await page.getByAltText('QR code').getAttribute('src');
    expect(decodeURIComponent(picture)).toContain(renderSVG(link, { border: 4, ecc: 'M' }));
    await page.hit('Share');
    expect(await page.evaluate(() => globalThis.shared.url)).toBe(link);
  });

  test('a first tap plays a round, under a path prefix on plain HTTP, within the size budget', async () => {
    const url = await siteOnLan();
    const loads = [];
    const page = await visit(`${url}/`, {}, (page) => page.on('requestfinished', (request) => loads.push(request)));
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.hit('rock');
    await page.told('Round 1:');
    await page.see('commitment checked out');
    const sizes = await Promise.all(loads.map((request) => request.sizes()));
    const bytesOf = (some) => some.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
    expect(bytesOf(sizes.filter((_, at) => loads[at].resourceType() === 'script'))).toBeLessThan(70_000);
    expect(bytesOf(sizes)).toBeLessThan(75_000);
    expect(loads.filter((request) => !request.url().startsWith(url))).toEqual([]);

    await page.reload();
    await page.hit('paper');
    await page.told('Round 2:');
  });

  test('two browsers play each other through a restart, and then a rematch', async () => {
    const db = await sqlite();
    const server = await serve(db);
    const name = '<img src=x onerror=alert(1)>';
    const host = await visit(server.url);
    await host.getByLabel('Your name').fill(name);
    await host.getByLabel('Match length').selectOption('first to 2');
    await host.hit('Invite a friend');
    const guest = await visit(await host.getByLabel('Invite link').inputValue(), {}, (page) =>
      page.clock.setSystemTime(0),
    );
    await guest.see('You are invited');
    expect((await server.watcher.match(await host.matchId())).status).toBe('waiting');
    await guest.hit('Join the match');
    await guest.see(name);
    expect(await guest.getByRole('timer').textContent()).toMatch(/^(5:00|4:\d\d)$/);

    await host.hit('rock');
    await guest.see('has moved');
    await server.stop('SIGKILL');
    await guest.see('You are offline');
    await guest.hit('scissors');
    await serve(db, [], { port: server.port });
    await host.told('Rock crushes scissors. You win.');
    const watcher = await visit(host.url());
    await guest.hit('Resign');
    await guest.hit('Yes, resign');
    await watcher.told(`${name} wins the match by resignation`);
    await guest.hit('Rematch');
    await host.hit('Accept the rematch');
    await guest.told('The match has begun');
    expect(await guest.locator('img').count()).toBe(0);
  });

  test('the terminal plays the browser, remembers its player and resumes', async () => {
    const server = await site();
    const page = await visit(server.url);
    await page.hit('Quick match');
    await page.see('Waiting for an opponent');
    const home = scratch();
    const play = (input) =>
      rps(`play --server ${server.url} --quick --name tty`, { input, env: { XDG_CONFIG_HOME: home, HOME: home } });
    const first = play('p\n');
    await page.hit('rock');
    expect((await first).stdout).toContain('Run this again to resume');
    const second = play('scissors\n');
    await page.told('Round 1:');
    await page.hit('paper');
    expect((await second).stdout).toMatch(/Round 1: paper against[\s\S]*You win the match!/);
    await page.told('tty wins the match');
  });

  test('a token that the server does not know starts a new player, and refusals are in words', async () => {
    const server = await site();
    const page = await visit(server.url);
    await page.hit('rock');
    await page.told('Round 1:');
    await server.stop();
    await server.start({ db: await sqlite() });
    await page.see('There is no such match');
    await page.see('This browser has been signed out');
    await page.hit('New match');
    await page.getByLabel('Invite code').fill('nope');
    await page.hit('Join');
    expect(await page.getByRole('alert').textContent()).toBe('No match has that invite code.');
    await page.hit('rock');
    await page.told('Round 1:');
  });
});
