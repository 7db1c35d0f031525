import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { tools } from '../support/backend.ts';
import { site } from '../support/browser.ts';

/** Firefox sends every request but those for loopback to a proxy that is not there, so it cannot call its maker. */
const LOOPBACK_ONLY = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 1,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 1,
  'network.proxy.failover_direct': false,
};

/** The test needs one page, so Firefox is kept from starting processes and pages in advance. */
const ONE_PAGE = {
  'fission.autostart': false,
  'dom.ipc.processCount': 1,
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  'browser.tabs.remote.separatePrivilegedContentProcess': false,
  'extensions.webextensions.remote': false,
  'network.process.enabled': false,
  'media.rdd-process.enabled': false,
};

test.skipIf(!tools.firefox)('a whole match is played in Firefox', async () => {
  const host = await (await site()).player('ada');
  const { id, you } = await host.createMatch();
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: tools.firefox,
    // On a busy machine the start can take longer than Puppeteer allows. The test's own limit still stops a hung one.
    timeout: 0,
    extraPrefsFirefox: { ...LOOPBACK_ONLY, ...ONE_PAGE },
  });
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const faults = [];
  page.on('pageerror', (fault) => faults.push(fault.message));
  const tap = (name) => page.locator(`button[aria-disabled=false]::-p-text(${name})`).click();
  const see = (text) => page.locator(`::-p-text(${text})`).wait();

  await page.goto(new URL(`#/join/${you.invite}`, host.url).href);
  await tap('Join the match');
  for (const round of [1, 2]) {
    await tap('paper');
    await see('move stored');
    await host.move(id, round, 'rock');
    await see(`Round ${round}: Paper covers rock`);
  }
  await see('You win the match');
  expect([(await host.match(id)).result, faults]).toEqual([{ winner: 2, loser: null, by: 'score' }, []]);
});
