// What the other things that people do cost the server, by socket and by HTTP. Twenty players do each in a closed loop.
import { randomUUID } from 'node:crypto';
import { call, signUp } from '../api.js';
import { newFile } from '../databases.js';
import { cpu, inTurn, median, report, seconds, serve, times } from '../measure.js';
import { connect } from './players.js';

const PLAYERS = 20;
const [WARM_UP_MS, SPAN_MS] = [1500, 2000];
const HANDS = ['rock', 'paper', 'scissors'];

/** A player's requests, by one interface or the other. */
const INTERFACES = {
  async Socket(url, token) {
    const { ask } = await connect(url, token, {});
    return {
      create: (settings) => ask({ type: 'create', ...settings }),
      move: ({ id, round }, gesture) => ask({ type: 'move', match: id, round, gesture }),
    };
  },
  HTTP: (url, token) => ({
    create: (settings) => call(`${url}/v1/matches`, 'POST', token, settings),
    move: ({ id, round }, gesture) => call(`${url}/v1/matches/${id}/rounds/${round}/move`, 'PUT', token, { gesture }),
  }),
};

/** A game that the server has not seen, in which a coin decides each pair. */
function newGame(size) {
  const gestures = Array.from({ length: size }, (_, at) => HANDS[at] ?? `sign${at}`);
  /** @type {Record<string, string[]>} */
  const beats = Object.fromEntries(gestures.map((gesture) => [gesture, []]));
  for (const [at, one] of gestures.entries()) {
    for (const other of gestures.slice(0, at)) {
      if (Math.random() < 0.5) beats[one].push(other);
      else beats[other].push(one);
    }
  }
  return { name: `game-${randomUUID().slice(0, 8)}`, beats };
}

const MATCHES = {
  '`random`, `classic`': () => ({ bot: 'random' }),
  '`champion`, `classic`': () => ({ bot: 'champion' }),
  '`champion`, `rps-101`': () => ({ bot: 'champion', rules: 'rps-101' }),
  '`random`, 4 gestures of their own': () => ({ bot: 'random', ownRules: newGame(4) }),
  '`champion`, 11 gestures of their own': () => ({ bot: 'champion', ownRules: newGame(11) }),
};

async function play(player, settings) {
  let match = await player.create(settings);
  while (match.status !== 'finished') match = await player.move(match, HANDS[Math.floor(3 * Math.random())]);
}

/** The server's CPU for each call of `task`, in microseconds. */
async function costOf({ pid }, task) {
  let calls = 0;
  async function keepCalling(ms) {
    const endsAt = performance.now() + ms;
    await times(PLAYERS, async (at) => {
      for (; performance.now() < endsAt; calls++) await task(at);
    });
  }
  await keepCalling(WARM_UP_MS);
  const before = { calls, cpu: cpu([pid]) };
  await keepCalling(SPAN_MS);
  return Math.round((cpu([pid]) - before.cpu) / (calls - before.calls));
}

async function botMatches(server) {
  const tokens = await signUp(server.url, PLAYERS);
  const ways = Object.values(INTERFACES);
  const crowds = await times(ways.length, (way) => times(PLAYERS, (at) => ways[way](server.url, tokens[at])));
  const rows = [];
  for (const [name, settings] of Object.entries(MATCHES)) {
    const costBy = (way) => costOf(server, (at) => play(crowds[way][at], { ...settings(), rounds: 5 }));
    rows.push([name, ...(await inTurn(ways.length, costBy))]);
  }
  report('CPU for five rounds against a bot (µs)', [['Bot and rules', ...Object.keys(INTERFACES)], ...rows]);
}

async function statistics(server) {
  const rows = [];
  for (const settings of [{ rounds: 3 }, { rounds: 13 }, { rounds: 13, rules: 'rps-101' }]) {
    const [token] = await signUp(server.url, 1);
    const player = INTERFACES.HTTP(server.url, token);
    await times(130, () => play(player, { bot: 'cycle', ...settings }));
    const cost = await costOf(server, () => call(`${server.url}/v1/me/stats`, 'GET', token));
    rows.push([`${settings.rounds} rounds of \`${settings.rules ?? 'classic'}\``, cost]);
  }
  report('Statistics', [['After 130 matches of', 'CPU (µs)'], ...rows]);
}

async function starts() {
  const db = newFile();
  const took = await inTurn(7, async () => {
    let server;
    const time = await seconds(async () => {
      server = await serve(db);
    });
    await server.stop();
    return time;
  });
  report('Start-up', [['Median of seven (s)'], [median(took).toFixed(2)]]);
}

export async function features() {
  const server = await serve(newFile());
  await botMatches(server);
  await statistics(server);
  await server.stop();
  await starts();
}
