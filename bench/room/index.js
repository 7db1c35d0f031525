// A room of 255 guests and a host who only hosts, with the default limits.
import { setTimeout } from 'node:timers/promises';
import { call, pair, signUp } from '../api.js';
import { chosen } from '../cost/contenders.js';
import { hasPostgres, newFile, newPostgres, postgresPid } from '../databases.js';
import { cpu, inTurn, report, serve, times } from '../measure.js';
import { longestMove } from '../stalls/bystander.js';
import { BY_HTTP, BY_SOCKET, Event } from './event.js';

const ADMIN_KEY = 'k'.repeat(32);
const GAMES = 10;
/** This is more games, and more rounds, than fit on a page. */
const LONG_LIST = 130;
const PAGES = 10;
/** This is long enough for everyone to be shown as away. */
const LONG_DROP_MS = 6000;

const shortName = (at) => `guest ${at}`;
const longName = (at) => shortName(at).padEnd(32, 'x');

const ROOMS = {
  SQLite: { nodes: 1, nameOf: shortName },
  'SQLite, long names': { nodes: 1, nameOf: longName },
  ...(hasPostgres && { 'Two nodes': { nodes: 2, nameOf: shortName } }),
};

async function playEvening(event, measure) {
  await event.open();
  await measure('All load the page in 1 s', () => event.loadPage(1000));
  await measure('The room fills over 30 s', () => event.arrive(30_000).then(() => event.start()));
  await measure('A round over 8 s', () => event.playRound(BY_SOCKET, 8000));
  await measure('All move in 1 s', () => event.playRound(BY_SOCKET, 1000));
  await measure('All move in 1 s, by HTTP', () => event.playRound(BY_HTTP, 1000));
  await measure('All move at once', () => event.playRound(BY_SOCKET, 0));
  await measure('All move at once, by HTTP', () => event.playRound(BY_HTTP, 0));
  await measure('All reconnect in play', () => event.reconnect(LONG_DROP_MS));
  const finish = () => event.playRound(BY_SOCKET, 0, { isLast: true });
  await measure('All move at once, and end the game', finish);

  await measure('All join in 1 s', () => event.anotherGo(BY_SOCKET, 1000));
  await measure('All reconnect in the lobby', () => event.reconnect(0));
  await event.start().then(finish);
  await measure('All join in 1 s, by HTTP', () => event.anotherGo(BY_HTTP, 1000));
  await event.start().then(finish);
  await measure('All join at once', () => event.anotherGo(BY_SOCKET, 0));
  await event.start().then(finish);
  await inTurn(GAMES - 4, async () => {
    await event.anotherGo(BY_SOCKET, 0);
    await event.start().then(finish);
  });
  await measure('All reconnect after ten games', () => event.reconnect(0));
}

/** Asks for the largest page of each list, once there is more in it than a page may hold. */
async function readLongLists(event, measure) {
  const { url, token } = event.host;
  const players = [event.host, ...event.guests].map(({ id }) => id);
  await event.anotherGo(BY_SOCKET, 0);
  await event.start();
  await inTurn(LONG_LIST, () => event.playRound(BY_SOCKET, 0));
  for (const phone of event.guests) phone.disconnect();
  await inTurn(LONG_LIST, async () => {
    const { id } = await call(`${url}/v1/admin/matches`, 'POST', ADMIN_KEY, { players, pick: 'winner' });
    await call(`${url}/v1/admin/matches/${id}/cancel`, 'POST', ADMIN_KEY);
  });

  const readPages = (path, key) => async () => {
    await inTurn(PAGES, () => call(`${url}${path}?limit=1000`, 'GET', key));
  };
  await measure('Ten full pages of matches', readPages('/v1/matches', token));
  await measure("Ten of the studio's list", readPages('/v1/admin/matches', ADMIN_KEY));
  await measure('Ten of results', readPages('/v1/admin/results', ADMIN_KEY));
  await measure('Ten of rounds', readPages(`/v1/matches/${event.matchId}/rounds`, token));
}

async function measureRoom(name) {
  const { nodes, nameOf } = ROOMS[name];
  const db = nodes > 1 ? await newPostgres() : newFile();
  const servers = await times(nodes, () => serve(db, [], { RPS_ADMIN_KEY: ADMIN_KEY }));
  const pids = [...servers.map(({ pid }) => pid), ...(nodes > 1 ? [await postgresPid()] : [])];
  // Nodes send each other no hints until their heartbeats have met.
  await setTimeout(1000);
  const urls = servers.map(({ url }) => url);
  const [url] = urls;
  const tokens = await signUp(url, 2);
  const rows = [];

  const measureIn = (event) => async (step, task) => {
    const { id } = await pair(url, tokens, { rounds: 1000 });
    for (const phone of event.guests) phone.bytes = 0;
    event.hostDelay = 0;
    let [wait, used] = [0, 0];
    const otherMove = await longestMove({ url, tokens, id, keepAlive: true }, async () => {
      const before = cpu(pids);
      wait = await task();
      used = cpu(pids) - before;
    });
    const mostBytes = Math.max(...event.guests.map(({ bytes }) => bytes));
    const figures = [mostBytes / 1000, wait, event.hostDelay, otherMove, used / 1000];
    rows.push([step, ...figures.map((figure) => (figure ? Math.round(figure) : ''))]);
  };

  const event = new Event(urls, nameOf);
  await playEvening(event, measureIn(event));
  await readLongLists(event, measureIn(event));

  const secondRoom = new Event(urls, nameOf);
  await secondRoom.open();
  await measureIn(secondRoom)('All scan the code in 1 s', () => secondRoom.arrive(1000));
  await times(nodes, (at) => servers[at].stop());

  const delays = ['Until all have it (ms)', "The host's delay (ms)", 'Slowest other move (ms)'];
  report(`A room of 256: ${name}`, [['Step', 'Most to one guest (kB)', ...delays, 'CPU (ms)'], ...rows]);
}

export async function room() {
  for (const name of chosen(ROOMS)) await measureRoom(name);
}
