import { expect, test } from 'vitest';
import { gateSocket, inBrowser, loadAs, site, stopClock, visit, visitAs, withClock } from '../support/browser.ts';
import { relay } from '../support/proxies.ts';

/** A match on a page whose way to the server the test can cut. */
async function table(settings) {
  const server = await site();
  const [network, { a, b, id }] = [await relay(server.url), await server.pair(settings)];
  const page = await visitAs(a, `${network.url}#/match/${id}`, {}, withClock);
  await page.control('rock').waitFor();
  return { server, network, page, a, b, id };
}

/** Taps a gesture while offline, and closes the page with it unsent. Gives a way to open the page again. */
async function leaveUnsent({ network, page }) {
  network.set('down');
  await page.see('You are offline');
  await page.hit('rock');
  await page.see('sending…');
  await page.close();
  network.set('up');
  return () => page.tab(network.url);
}

inBrowser('a bad network', () => {
  test('a move tapped offline is sent on the next visit, from any screen', async () => {
    const match = await table();
    const page = await (await leaveUnsent(match))();
    await page.see('Their move');
    expect((await match.a.match(match.id)).you.gesture).toBe('rock');
  });

  test('or reported, if it has come too late', async () => {
    const match = await table();
    const reopen = await leaveUnsent(match);
    await match.b.resign(match.id);
    await (await reopen()).see('Your move in round 1, rock, was not sent.');
  });

  test('an opening move that a reload cuts off is reported', async () => {
    const server = await site();
    const page = await visit(server.url, {}, withClock);
    // The page forgets a move whose failure it has shown for a moment, and a slow reload would give it that moment.
    await stopClock(page);
    await page.route('**/v1/players', () => {});
    await page.hit('rock');
    await page.see('Sending…');
    await page.reload();
    await page.see('Your opening move, rock, was not sent.');
  });

  test('the clock does not sit at 0:00, a failed resignation stays undone, and "offline" goes', async () => {
    const { network, page, a, id } = await table({ moveSeconds: 30 });
    network.set('down');
    await page.see('You are offline');
    await page.hit('Resign');
    await page.hit('Yes, resign');
    await page.see('No resignation is confirmed');
    await page.clock.fastForward(31_000);
    await page.getByRole('timer').getByText('–:––').waitFor();
    network.set('up');
    await page.lose(/offline/i);
    await page
      .getByRole('timer')
      .getByText(/0:[23]\d/)
      .waitFor();
    expect((await a.match(id)).status).toBe('playing');
  });

  test('a resignation that met silence is not sent again', async () => {
    const { network, page, a, id } = await table();
    await page.hit('Resign');
    network.set('frozen');
    await page.hit('Yes, resign');
    await page.see('Resigning…');
    await page.clock.runFor(11_000);
    await page.see('No resignation is confirmed');
    network.set('down');
    network.set('up');
    await page.lose('You are offline');
    expect((await a.match(id)).status).toBe('playing');
  });

  test('a match that is opened late, and offline, shows its gestures and the time that is really left', async () => {
    const { network, page, b, id } = await table();
    await page.hit('rock');
    await page.go('');
    await page.see('Their move');
    await b.move(id, 1, 'rock');
    await page.see('Go to the match');
    network.set('frozen');
    await page.clock.fastForward(30_000);
    await page.go(`match/${id}`);
    expect(await page.getByRole('timer').textContent()).toMatch(/^4:[0-3]\d$/);
    await page.hit('rock');
    await page.see('sending…');
  });

  test('a match that was drawn before the socket had opened still has its gestures offline', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    let gate = null;
    const page = await visit('about:blank', {}, async (page) => (gate = await gateSocket(page)));
    gate.hold();
    await loadAs(a, page, `${server.url}/#/match/${id}`);
    await page.control('rock').waitFor();
    gate.release();
    await page.go('me');
    await page.see('b has joined');
    await page.context().setOffline(true);
    await page.go(`match/${id}`);
    await page.see('scissors');
  });

  test('silence is noticed in the queue, on any screen', async () => {
    const network = await relay((await site()).url);
    const page = await visit(network.url, {}, withClock);
    await page.hit('Quick match');
    await page.see('Waiting for an opponent');
    await page.go('me');
    await page.see('Your matches');
    network.set('frozen');
    await page.clock.runFor(15_000);
    expect(await page.getByText('You are offline').isVisible()).toBe(true);
  });

  test("the browser's word that the network has gone is acted on at once", async () => {
    const { page } = await table();
    await stopClock(page);
    await page.context().setOffline(true);
    await page.see('You are offline');
    await page.context().setOffline(false);
    await page.clock.resume();
    await page.lose('You are offline');
  });
});
