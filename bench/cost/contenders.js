import { hasPostgres, newFile, newPostgres, postgresPid } from '../databases.js';
import { here, launch, serve, times } from '../measure.js';
import { onBoardgame, onColyseus, onFloor, overHttp, overSockets } from './players.js';

const peer = (name, seat) => async () => ({ seat, servers: [await launch([here(`cost/servers/${name}.js`)])] });

const onSqlite = (seat) => async () => ({ seat, servers: [await serve(newFile())] });

const onPostgres = (nodes) => async () => {
  const db = await newPostgres();
  return { seat: overSockets, servers: await times(nodes, () => serve(db)), database: await postgresPid() };
};

export const CONTENDERS = {
  'bare ws': peer('floor', onFloor),
  Colyseus: peer('colyseus', onColyseus),
  'boardgame.io': peer('boardgame', onBoardgame),
  'SQLite, sockets': onSqlite(overSockets),
  'SQLite, HTTP': onSqlite(overHttp),
  ...(hasPostgres && {
    'PostgreSQL, one node': onPostgres(1),
    'PostgreSQL, two nodes': onPostgres(2),
  }),
};
