import { resolve } from 'node:path';
import { hasPostgres, newFile, newPostgres, postgresPid } from '../databases.js';
import { here, inTurn, launch, median, serve, times } from '../measure.js';
import { onBoardgame, onColyseus, onFloor, onOneSocket, overHttp, overSockets } from './players.js';

const peer = (name, seat) => async () => ({ seat, servers: [await launch([here(`cost/servers/${name}.js`)])] });

/** The `rps` of another built checkout, such as the last release, to measure in the same run. */
export const BASELINE = process.env.BASELINE && resolve(process.env.BASELINE, 'dist/cli/main.js');

const onSqlite = (seat, rps) => async () => ({ seat, servers: [await serve(newFile(), undefined, {}, rps)] });

export const onPostgres = (seat, nodes, rps) => async () => {
  const db = await newPostgres();
  return { seat, servers: await times(nodes, () => serve(db, undefined, {}, rps)), database: await postgresPid() };
};

/** For the cost of a round. */
export const CONTENDERS = {
  'bare ws': peer('floor', onFloor),
  Colyseus: peer('colyseus', onColyseus),
  'boardgame.io': peer('boardgame', onBoardgame),
  'SQLite, sockets': onSqlite(overSockets),
  ...(BASELINE && { 'SQLite, sockets, baseline': onSqlite(overSockets, BASELINE) }),
  'SQLite, HTTP': onSqlite(overHttp),
  ...(hasPostgres && {
    'PostgreSQL, one node': onPostgres(overSockets, 1),
    'PostgreSQL, two nodes': onPostgres(overSockets, 2),
  }),
};

/** For the cost of a whole match. Unless it says otherwise, Throwdown's players are already connected. */
export const WHOLE = {
  Colyseus: CONTENDERS.Colyseus,
  SQLite: onSqlite(onOneSocket()),
  ...(BASELINE && { 'SQLite, baseline': onSqlite(onOneSocket(), BASELINE) }),
  ...(hasPostgres && { PostgreSQL: onPostgres(onOneSocket(), 1) }),
  'SQLite, connecting anew': onSqlite(onOneSocket({ anew: true })),
  'SQLite, plain HTTP': onSqlite(overHttp),
};

export const chosen = (all) => Object.keys(all).filter((name) => new RegExp(process.env.ONLY ?? '').test(name));

/** Interleaved, so that a noisy minute falls on everyone. Gives a function that looks up a median. */
export async function compare(names, measure) {
  const runs = await inTurn(Number(process.env.RUNS ?? 3), () => inTurn(names.length, (at) => measure(names[at])));
  return (name, key) => median(runs.map((run) => run[names.indexOf(name)]?.[key] ?? Number.NaN));
}
