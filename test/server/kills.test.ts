import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { Admin } from '../../src/client/index.ts';
import { ADMIN_KEY, backend, onBothStores, postgres, serve, sql, tools } from '../support/backend.ts';
import { RPS } from '../support/cli.ts';
import { fillWithFormat1 } from '../support/history.js';
import { times } from '../support/stores.ts';

const away = async ({ watcher }, id) => (await watcher.match(id)).seats.map(({ away }) => away);
const finish = async (player) => (await player.resign((await player.createMatch({ bot: 'random' })).id)).id;
const idsOf = ({ items }) => items.map(({ id }) => id);

onBothStores((database) => {
  test.each(['SIGTERM', 'SIGKILL'])(
    'a socket that does not come back after %s makes its player away',
    async (signal) => {
      const db = await database();
      const first = await serve(db);
      const [onOne, onAll, onHttp] = await times(3, () => first.pair({ moveSeconds: 3600 }));
      await first.socket(onOne.id, onOne.b);
      await first.connect(onAll.a);
      await first.stop(signal);

      // The next run starts a minute later, at another address.
      const time = { now: Date.now() + 60_000 };
      const second = await backend(db, { now: () => time.now });
      for (const _ of [1, 2]) {
        time.now += 5000;
        await second.sweep();
      }
      expect(await times(3, (at) => away(second, [onOne, onAll, onHttp][at].id))).toEqual([
        [false, true],
        [true, false],
        [false, false],
      ]);
    },
  );

  test('a migration from format 1 that is killed halfway has changed nothing, and the next start completes it', async () => {
    const db = await database();
    const { players, answers } = await fillWithFormat1(db, 20_000);
    const child = execa('node', [RPS, 'serve', '--port', '0', '--db', db], { reject: false });
    for await (const line of createInterface({ input: child.stderr })) {
      if (/migrating to data format 2: 0 of \d+ matches copied/.test(line)) child.kill('SIGKILL');
    }
    expect((await child).signal).toBe('SIGKILL');
    // Only format 1 has these columns.
    await sql(db, 'select token_hash, grace, outcome from players, matches, seats limit 1');
    const { wins } = answers.find(({ path, as }) => path === '/v1/me' && as === 'a').body;
    expect((await (await backend(db)).as(players.a).me()).wins).toBe(wins + 2000);
  });
});

describe.skipIf(!tools.postgres)('on two nodes', () => {
  test('readers that keep only a cursor see every result once, in one order, while nodes are killed', async () => {
    const db = await postgres();
    const launch = (port) => serve(db, ['--no-rate-limit'], { port, shell: `export RPS_ADMIN_KEY=${ADMIN_KEY}` });
    const nodes = await times(2, () => launch(0));
    const players = await times(8, () => nodes[0].player());
    let [isPlaying, finished] = [true, 0];
    const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
    const playing = times(8, async (at) => {
      while (isPlaying) await finish(nodes[at % 2].as(players[at])).then(() => finished++, pause);
    });
    const reading = times(2, async (first) => {
      const seen = [];
      for (let [turn, cursor, isLast] = [first, undefined, false]; ; turn++) {
        isLast = !isPlaying && (await playing) !== undefined;
        const page = await new Admin(nodes[turn % 2].url, ADMIN_KEY)
          .results({ cursor, limit: 7 })
          .catch((error) => (error.passing ? pause() : Promise.reject(error)));
        if (isLast && page?.items.length === 0) return seen;
        if (page) [cursor] = [page.next, seen.push(...idsOf(page))];
      }
    });
    for (const at of [0, 1, 0, undefined]) {
      const goal = finished + 80;
      await expect.poll(() => finished > goal).toBe(true);
      if (at !== undefined) nodes[at] = await nodes[at].stop('SIGKILL').then(() => launch(nodes[at].port));
    }
    isPlaying = false;
    const [seen, again] = await reading;
    const { rows } = await sql(db, "select id from matches where status = 'finished'");
    expect(again).toEqual(seen);
    expect(seen.toSorted()).toEqual(rows.map(({ id }) => id).sort());
  });
});
