import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { here, launch, scratch, serve, times } from '../measure.js';
import { onBoardgame, onColyseus, onFloor, overHttp, overSockets } from './players.js';

export const newFile = () => join(scratch, `${randomUUID()}.db`);

const peer = (name, seat) => async () => ({ seat, servers: [await launch(here(`cost/servers/${name}.js`))] });

export const onSqlite = (seat, db) => async () => ({ seat, servers: [await serve(db ?? newFile())] });

/** Uses the throwaway server that pg_virtualenv describes in the environment. */
const onPostgres = (nodes) => async () => {
  const name = `bench_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client();
  await admin.connect();
  await admin.query(`create database ${name}`);
  const [{ data_directory: folder }] = (await admin.query('show data_directory')).rows;
  await admin.end();
  const database = Number.parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8'), 10);
  const servers = await times(nodes, () => serve(`postgres://127.0.0.1:${process.env.PGPORT}/${name}`));
  return { seat: overSockets, servers, database };
};

export const CONTENDERS = {
  'bare ws': peer('floor', onFloor),
  Colyseus: peer('colyseus', onColyseus),
  'boardgame.io': peer('boardgame', onBoardgame),
  'SQLite, sockets': onSqlite(overSockets),
  'SQLite, HTTP': onSqlite(overHttp),
  ...(process.env.PG_CLUSTER_CONF_ROOT && {
    'PostgreSQL, one node': onPostgres(1),
    'PostgreSQL, two nodes': onPostgres(2),
  }),
};
