// A group's round, when everyone moves at once.
import { setTimeout } from 'node:timers/promises';
import { pair, signUp } from '../api.js';
import { hasPostgres, newFile, newPostgres, postgresPid } from '../databases.js';
import { cpu, inTurn, median, report, serve, times } from '../measure.js';
import { longestMove } from '../stalls/bystander.js';
import { connect } from './players.js';

const WARM_UP = 50;
const ROUNDS = 200;

/** Gives a function that plays a drawn round, and says how long it took until everyone had their answer and the result. */
async function seatGroup(servers, size, count) {
  const tokens = await signUp(servers[0].url, size);
  const players = await times(size, (at) => connect(servers[at % servers.length].url, tokens[at], {}));
  const { id, you } = await players[0].ask({ type: 'create', pick: 'loser', capacity: size, moveSeconds: 3600 });
  await times(size - 1, (at) => players[at + 1].ask({ type: 'join', invite: you.invite, groups: true }));
  let round = 0;
  async function play(player) {
    const seen = new Promise((resolve) => {
      player.see = ({ last }) => {
        count.frames++;
        if (last?.round === round) resolve(null);
      };
    });
    await Promise.all([seen, player.ask({ type: 'move', match: id, round, gesture: 'rock' })]);
  }
  return async () => {
    round++;
    const start = performance.now();
    await Promise.all(players.map(play));
    return performance.now() - start;
  };
}

async function measure(size, nodes) {
  const db = nodes > 1 ? await newPostgres() : newFile();
  const servers = await times(nodes, () => serve(db));
  const pids = [...servers.map(({ pid }) => pid), ...(nodes > 1 ? [await postgresPid()] : [])];
  // Nodes send each other no hints until their heartbeats have met.
  await setTimeout(1000);
  const count = { frames: 0 };
  const playRound = await seatGroup(servers, size, count);
  const [first] = await inTurn(WARM_UP, playRound);

  const [{ url }] = servers;
  const tokens = await signUp(url, 2);
  const { id } = await pair(url, tokens, { rounds: 1000 });
  let [durations, used] = [[0], 0];
  const otherMove = await longestMove({ url, tokens, id, keepAlive: true }, async () => {
    const before = cpu(pids);
    count.frames = 0;
    durations = await inTurn(ROUNDS, playRound);
    used = cpu(pids) - before;
  });
  await times(nodes, (at) => servers[at].stop());
  const figures = [first, median(durations), Math.max(...durations), otherMove, used / ROUNDS / size].map(Math.round);
  return [size, nodes > 1 ? 'PostgreSQL, two nodes' : 'SQLite', ...figures, (count.frames / ROUNDS / size).toFixed(1)];
}

export async function groups() {
  const rows = [];
  for (const size of [8, 32]) for (const nodes of hasPostgres ? [1, 2] : [1]) rows.push(await measure(size, nodes));
  const delays = ['First round (ms)', 'Median (ms)', 'Slowest (ms)', 'Slowest other move (ms)'];
  report('Groups', [['People', 'Server', ...delays, 'CPU a move (µs)', 'Frames a person'], ...rows]);
}
