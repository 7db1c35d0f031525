// How the server gets on with PostgreSQL as it is really set up.
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { backend, playRound, postgres, refused, serve, sql, tools } from '../support/backend.ts';
import { ROOT, rps, scratch } from '../support/cli.ts';
import { wholeDatabase } from '../support/databases.ts';
import { freePort } from '../support/free-port.js';
import { fillWithFormat, fillWithFormat1 } from '../support/history.js';
import { times } from '../support/stores.ts';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** The URL of an empty database, through a PgBouncer with these settings. */
async function behindPgBouncer(settings) {
  const { url } = await wholeDatabase();
  const port = await freePort();
  const folder = scratch();
  chmodSync(folder, 0o755);
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]\n* = host=${url.hostname} port=${url.port} user=${url.username} password=${url.password}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\n${settings}\n`,
  );
  const user = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  const bouncer = execa(tools.pgbouncer, [...user, join(folder, 'pgbouncer.ini')], { reject: false });
  onTestFinished(() => void bouncer.kill('SIGKILL'));
  url.port = port;
  await expect.poll(() => sql(url.href, 'select')).toBeTruthy();
  return url.href;
}

describe.skipIf(!tools.postgres)('PostgreSQL', () => {
  test('a database that is not UTF8 is refused', async () => {
    const { url } = await wholeDatabase("encoding 'LATIN1' locale 'C' template template0");
    const { exitCode, stderr } = await rps(['serve', '--port', '0', '--db', url.href]);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*LATIN1[^\n]*UTF8\.$/)]);
  });

  test.each([
    ['off', 'on'],
    ['remote_apply', 'remote_apply'],
  ])('synchronous_commit = %s becomes %s', async (given, used) => {
    const url = new URL(await postgres());
    url.searchParams.set('options', `${url.searchParams.get('options')} -csynchronous_commit=${given}`);
    const store = await openStore(url.href, () => {});
    onTestFinished(() => store.close());
    expect(await store.driver.query('show synchronous_commit')).toEqual([{ synchronous_commit: used }]);
  });

  test('a read-only database fails the health check, and its return is noticed at once', async () => {
    const { name, url } = await wholeDatabase();
    const server = await backend(url.href);
    const games = await Promise.all([1, 2, 3, 4, 5, 6].map(() => server.pair()));
    await sql(tools.postgres, `alter database ${name} set default_transaction_read_only = on`);
    await sql(tools.postgres, `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${name}'`);
    // Reads work, and fill the pool with connections that cannot write.
    for (const { a } of games)
      await expect.poll(() => Promise.all([a.me(), a.listMatches(), a.leaderboard()])).toBeTruthy();
    expect(await refused(server.watcher.health())).toBe('unavailable');
    await sql(tools.postgres, `alter database ${name} reset default_transaction_read_only`);
    await expect.poll(() => refused(server.watcher.health())).toBe('accepted');
    expect(await Promise.all(games.map(({ a, id }) => refused(a.move(id, 1, 'rock'))))).toEqual(
      Array(6).fill('accepted'),
    );
  });

  test('a connection that was opened while the database was read-only fails no later write', async () => {
    const { name, url } = await wholeDatabase();
    const [committing, probing] = [await openStore(url.href, () => {}), await openStore(url.href, () => {})];
    onTestFinished(async () => void (await Promise.all([committing.close(), probing.close()])));
    await sql(tools.postgres, `alter database ${name} set default_transaction_read_only = on`);
    for (const { driver } of [committing, probing]) {
      expect(await driver.query('show transaction_read_only')).toEqual([{ transaction_read_only: 'on' }]);
    }
    await sql(tools.postgres, `alter database ${name} reset default_transaction_read_only`);
    expect(await committing.write([[{ kind: 'putNode', row: { id: 'one', data: '{}' } }]])).toEqual(['written']);
    expect(await probing.probe()).toBeGreaterThan(0);
  });

  test.skipIf(!tools.openssl)(
    'a private certificate authority takes sslrootcert, and says so in one line',
    async () => {
      const [key, cert] = ['key', 'cert'].map((name) => join(scratch(), name));
      await execa`openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout ${key} -out ${cert}`;
      const url = new URL(await postgres());
      const target = { host: url.hostname, port: Number(url.port) };
      // It answers the request for TLS as PostgreSQL does, and passes on what it decrypts.
      const front = createServer(async (plain) => {
        await once(plain, 'data');
        plain.write('S');
        const secure = new TLSSocket(plain, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) });
        pipeline(secure, connect(target), secure, () => {});
      });
      url.host = `localhost:${await listening(front)}`;
      onTestFinished(() => void front.close());
      url.searchParams.set('sslmode', 'require');
      expect((await rps(['serve', '--port', '0', '--db', url.href])).stderr).toMatch(
        /^[^\n]*add sslrootcert=FILE[^\n]*$/,
      );
      url.searchParams.set('sslrootcert', cert);
      const server = await serve(url.href);
      await server.player();
      expect((await server.stop('SIGTERM')).stderr).not.toMatch(/warning/i);
    },
  );

  test.skipIf(!tools.pgbouncer)('PgBouncer works in session mode', async () => {
    const url = await behindPgBouncer('pool_mode = session');
    expect((await playRound(await (await backend(url)).pair(), 1, 'rock', 'paper')).last.winner).toBe(2);
  });

  test.skipIf(!tools.pgbouncer)(
    "a commit is in doubt if PgBouncer loses the server's connection during it",
    async () => {
      const url = await behindPgBouncer('pool_mode = session');
      const store = await openStore(url, () => {});
      onTestFinished(() => store.close());
      await sql(
        url,
        `create function die() returns trigger language plpgsql as $$ begin perform pg_terminate_backend(pg_backend_pid()); return new; end $$;
      create trigger die before insert on throwdown_nodes for each row execute function die()`,
      );
      const failure = await store
        .write([[{ kind: 'putNode', row: { id: 'one', data: '{}' } }]])
        .catch((error) => error);
      expect(failure).toMatchObject({ code: expect.stringMatching(/^(08|57P)/), isInDoubt: true });
    },
  );

  test
    .skipIf(!tools.pgbouncer)
    .each([
      'pool_mode = transaction',
      'pool_mode = transaction\ndefault_pool_size = 1',
      'pool_mode = transaction\nserver_round_robin = 1',
      'pool_mode = statement',
    ])('PgBouncer with %j is refused in one line, and no setting stays behind', async (settings) => {
    const url = await behindPgBouncer(settings);
    // Other programs have been at work, so the pool has several connections.
    await times(3, () => sql(url, 'select pg_sleep(0.05)'));
    const { exitCode, stderr } = await rps(['serve', '--port', '0', '--db', url, '--log-level', 'error']);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*pooler in transaction mode[^\n]*$/)]);
    const leftBehind =
      "select name from pg_settings where source = 'session' and name !~* 'encoding|name|style|zone|strings'";
    for (const { rows } of await times(6, () => sql(url, leftBehind))) expect(rows).toEqual([]);
  });

  test.each([0, 1, 2, 3])(
    'a database that publishes all its tables starts from format %i, and plays',
    async (format) => {
      const { href: url } = (await wholeDatabase()).url;
      if (format > 0) await fillWithFormat(format, url);
      await sql(url, 'create publication everything for all tables');
      const server = await backend(url);
      await server.stop().then(() => server.start());
      const game = await server.pair({ firstTo: 1 });
      await server.connect(game.a);
      expect((await playRound(game, 1, 'rock', 'paper')).result.winner).toBe(2);
      const keyless = `select relname from pg_class c where relkind = 'r' and relnamespace = 'public'::regnamespace
      and not exists (select from pg_index where indrelid = c.oid and indisprimary)`;
      expect((await sql(url, keyless)).rows).toEqual([]);
    },
  );

  test('a search_path in the URL keeps every table in a schema of its own', async () => {
    const { href: url } = (await wholeDatabase()).url;
    await sql(url, 'create schema throwdown; create table players (other_program text)');
    const server = await backend(`${url}?options=-c%20search_path%3Dthrowdown`);
    expect((await playRound(await server.pair(), 1, 'rock', 'paper')).last.winner).toBe(2);
    const { rows } = await sql(url, "select tablename from pg_tables where schemaname = 'public'");
    expect(rows).toEqual([{ tablename: 'players' }]);
  });

  test("the documented backup and restore leave another program's tables alone, as does the migration", async () => {
    const { url } = await wholeDatabase();
    const { players, matches } = await fillWithFormat1(url.href);
    await sql(url.href, 'create table tokens as select 1 as n; create table nodes as select 1 as n');
    const [dump, restore] = readFileSync(join(ROOT, 'docs/operating.md'), 'utf8').match(/^pg_(dump|restore) .*/gm);
    const options = { shell: true, cwd: scratch(), env: { RPS_DB: url.href } };
    const server = await backend(url.href);
    await execa(dump, options);
    await server.as(players.a).resign(matches.pending);
    await server.stop();
    await sql(url.href, 'update tokens set n = 2');
    await execa(restore, options);
    await server.start();
    expect((await server.watcher.match(matches.pending)).status).toBe('playing');
    expect((await sql(url.href, 'select n from tokens')).rows).toEqual([{ n: 2 }]);
  });
});
