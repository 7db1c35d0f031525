import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { playRound, serve, sqlite, tools } from '../support/backend.ts';
import { rps, scratch } from '../support/cli.ts';
import { prefixProxy } from '../support/proxies.ts';

/** A name for the loopback address that, like a LAN address, browsers do not count as secure. */
const LAN = 'lan.test';

describe.skipIf(!tools.chromium)('the page', () => {
  let browser = null;
  beforeAll(async () => {
    const args = [
      `--host-resolver-rules=MAP ${LAN} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      '--no-proxy-server',
    ];
    browser = await chromium.launch({ executablePath: tools.chromium, args });
  });
  afterAll(() => browser?.close());

  async function visit(url, options = {}, prepare = () => {}) {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await prepare(page);
    await page.goto(url);
    return Object.assign(page, {
      hit: (name) => page.getByRole('button', { name, exact: true }).click(),
      see: (text) => page.getByText(text).first().waitFor(),
      told: (text) => page.getByRole('status').filter({ hasText: text }).waitFor(),
    });
  }

  test('the API reference fits a phone, and names the server as the browser reaches it', async () => {
    const url = await prefixProxy((await serve(await sqlite())).url, '/games/rps');
    const page = await visit(`${url}/docs`, { viewport: { width: 360, height: 800 }, isMobile: true });
    expect(await page.locator('.servers').innerText()).toBe(url);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('a first tap plays a round, under a path prefix on plain HTTP, within the size budget', async () => {
    const url = (await prefixProxy((await serve(await sqlite())).url, '/games/rps')).replace('127.0.0.1', LAN);
    const loads = [];
    const page = await visit(`${url}/`, {}, (page) => page.on('requestfinished', (request) => loads.push(request)));
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.hit('rock');
    await page.told('Round 1:');
    await page.see('commitment checked out');
    const sizes = await Promise.all(loads.map((request) => request.sizes()));
    expect(sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0)).toBeLessThan(60_000);
    expect(loads.filter((request) => !request.url().startsWith(url))).toEqual([]);

    await page.reload();
    await page.getByRole('button', { name: 'paper' }).focus();
    await page.keyboard.press('Enter');
    await page.told('Round 2:');
    await page.keyboard.press('Space');
    await page.told('Round 3:');

    await page.goto(`${url}/docs`);
    await page.see('Become a player');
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
    expect((await server.watcher.match(host.url().split('/').pop())).status).toBe('waiting');
    await guest.hit('Join the match');
    await guest.see(name);
    expect(await guest.getByRole('timer').textContent()).toMatch(/^(5:00|4:\d\d)$/);

    await host.hit('rock');
    await guest.see('has moved');
    await server.stop('SIGKILL');
    await guest.see('Offline');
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
    const server = await serve(await sqlite());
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

  test('going back from the queue leaves it', async () => {
    const server = await serve(await sqlite());
    const page = await visit(server.url);
    await page.hit('Quick match');
    await page.see('Waiting for an opponent');
    const id = page.url().split('/').pop();
    await page.goBack();
    expect((await server.watcher.match(id, { after: 1 })).result.by).toBe('cancellation');
  });

  test('a token that the server does not know starts a new player, and refusals are in words', async () => {
    const first = await serve(await sqlite());
    const page = await visit(first.url);
    await page.hit('rock');
    await page.told('Round 1:');
    await first.stop('SIGKILL');
    await serve(await sqlite(), [], { port: first.port });
    await page.see('There is no such match');
    await page.getByRole('link', { name: 'New match' }).click();
    await page.getByLabel('Invite code').fill('nope');
    await page.hit('Join');
    expect(await page.getByRole('alert').textContent()).toBe('No match has that invite code.');
    await page.hit('rock');
    await page.told('Round 1:');
  });

  test.each([
    ['phone', 'light', 360, 740],
    ['phone', 'dark', 360, 740],
    ['desktop', 'light', 1100, 800],
    ['desktop', 'dark', 1100, 800],
  ])('every view fits a %s and passes axe in %s', async (device, colorScheme, width, height) => {
    const server = await serve(await sqlite());
    const [a, b] = [await server.player('W'.repeat(32)), await server.player('guest-1204')];
    await a.quickMatch();
    const rated = { a, b, id: (await b.quickMatch()).id };
    for (const round of [1, 2]) await playRound(rated, round, 'paper', 'rock');
    const page = await visit(server.url, { colorScheme, viewport: { width, height } });
    const check = async (view, sign) => {
      await page.see(sign);
      await page.waitForLoadState('networkidle');
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      expect([view, violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)]).toEqual([view, []]);
      expect([view, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([view, width]);
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${device}-${colorScheme}-${view}.png`), fullPage: true });
    };
    const go = (route) => page.goto(`${server.url}/#/${route}`);

    await check('home', 'Weighs dozens');
    await page.hit('Invite a friend');
    await check('invite', 'Waiting for an opponent');
    await go('');
    await page.getByLabel('Rule set').selectOption('lizard-spock');
    await page.hit('spock');
    await check('match', 'checked out');
    await go('');
    await page.getByLabel('Rule set').selectOption('rps-101');
    await check('many', 'Search the gestures');
    await page.getByRole('searchbox').fill('VIDEO');
    await page.hit('video game');
    await check('match-many', 'checked out');
    for (const [view, route, sign] of [
      ['watch', `match/${rated.id}`, 'wins the match'],
      ['join', 'join/ABC', 'You are invited'],
      ['rules', 'rules/fire-water', 'not balanced'],
      ['rules-many', 'rules/rps-25', 'is balanced'],
      ['leaderboard', 'leaderboard/classic', '1662'],
      ['me', 'me', 'No opponent'],
    ]) {
      await go(route);
      await check(view, sign);
    }
  });
});
