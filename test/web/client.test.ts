// The typed client in a plain page, with no bundler.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import * as packaged from '../../dist/client/index.js';
import { inBrowser, LAN, site, visit } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { prefixProxy } from '../support/proxies.ts';

const EXAMPLE = join(ROOT, 'examples/clients/play.html');

test('/client.js is the whole client in at most 15 KB, with no imports, and the package has the same file', async () => {
  const { url } = await site();
  const response = await fetch(`${url}/client.js`, { headers: { origin: 'https://games.example' } });
  const text = await response.text();
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'access-control-allow-origin': '*',
    'cache-control': 'no-cache',
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('javascript'),
  });
  expect(gzipSync(text).length).toBeLessThanOrEqual(15_000);
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(readFileSync(join(ROOT, exports['./client.js']), 'utf8')).toBe(text);

  // A module at a data: URL can resolve no import of a package or a file.
  const served = await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`);
  expect(Object.keys(served).sort()).toEqual(Object.keys(packaged).sort());
  expect(await new served.Client(url).health()).toEqual({ status: 'ok' });
});

async function serveExample() {
  const host = createServer((_, reply) => reply.setHeader('content-type', 'text/html').end(readFileSync(EXAMPLE)));
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void host.close());
  return `http://${LAN}:${host.address().port}/`;
}

inBrowser('the HTML example', () => {
  test.each([
    ['another origin', serveExample],
    ['a file', () => pathToFileURL(EXAMPLE).href],
  ])('plays a match from %s, through a path prefix', async (_, address) => {
    const server = await site();
    const page = await visit(`${await address()}?server=${await prefixProxy(server.url, '/rps')}`);
    await page.told('First to two. 0 to 0.');
    const current = async () => (await server.admin.listMatches()).items[0];
    for (let round = 1; !(await current()).result; round++) {
      // Two rounds can leave the same words, so they are wiped to tell when the page has heard of this one.
      await page.getByRole('status').evaluate((news) => news.replaceChildren());
      await page.hit('rock');
      await page.locator('#news:not(:empty) + :enabled').or(page.getByText('The match is over.')).waitFor();
      expect(await current()).toMatchObject({ last: { round } });
    }
    await page.told('The match is over.');
    expect(await page.control('rock').isDisabled()).toBe(true);
  });
});
