// A PostgreSQL primary with a streaming standby, both of a test's own.
import { appendFileSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { sql, tools } from './backend.ts';
import { scratch } from './cli.ts';
import { freePort } from './free-port.js';

const NOBODY = 65_534;

export async function replicatedPostgres({ isSynchronous }) {
  const folder = scratch();
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) => execa(join(tools.postgresPrograms, program), args, { ...user, cwd: folder });
  const start = (name, port) => run('pg_ctl', 'start', '-D', name, '-l', `${name}.log`, '-o', `-p ${port}`);
  const stop = (name) => run('pg_ctl', 'stop', '-D', name, '-m', 'immediate');
  onTestFinished(async () => void (await Promise.allSettled([stop('primary'), stop('standby')])));

  const [port, standbyPort] = [await freePort(), await freePort()];
  const urlAt = (port) => `postgres://throwdown@127.0.0.1:${port}/postgres`;
  await run('initdb', '--no-sync', '-A', 'trust', '-U', 'throwdown', '-E', 'UTF8', '--locale', 'C', 'primary');
  const settings = ["unix_socket_directories = ''", "listen_addresses = '127.0.0.1'", 'fsync = off'];
  if (isSynchronous) settings.push("synchronous_standby_names = '*'");
  appendFileSync(join(folder, 'primary/postgresql.conf'), `${settings.join('\n')}\n`);
  await start('primary', port);
  await run('pg_basebackup', '--no-sync', '-R', '-c', 'fast', '-d', urlAt(port), '-D', 'standby');
  await start('standby', standbyPort);

  return {
    url: urlAt(port),
    startStandby: () => start('standby', standbyPort),
    /** Stops it once it has everything that has been committed so far. */
    async stopStandby() {
      const [{ lsn }] = (await sql(urlAt(port), 'select pg_current_wal_lsn() as lsn')).rows;
      const hasCaughtUp = `select pg_last_wal_replay_lsn() >= '${lsn}' as done`;
      await expect.poll(async () => (await sql(urlAt(standbyPort), hasCaughtUp)).rows[0].done).toBe(true);
      await stop('standby');
    },
    /** The stopped standby takes the primary's place and address. */
    async failOver() {
      await stop('primary');
      await start('standby', port);
      await run('pg_ctl', 'promote', '-D', 'standby');
    },
  };
}
