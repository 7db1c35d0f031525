import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { seeded } from '../../src/core/index.ts';
import { breaches } from './model.ts';
import { STEP } from './steps.ts';
import { runHistory } from './world.ts';

const HISTORIES = Number(process.env.HISTORIES ?? 100);
const HISTORY = fc.array(STEP, { minLength: 10, maxLength: 80, size: 'max' });

const dice = vi.hoisted(() => ({ random: null, ids: 0 }));
// Some queries give their rows in the order of their ids, so those must be in the same order in a replay.
vi.mock('../../src/backend/ids.ts', async (original) => {
  const nextId = () => String(++dice.ids).padStart(22, '0');
  return { ...(await original()), newMatchId: nextId, newPlayerId: nextId };
});
vi.mock('node:crypto', async (original) => {
  const crypto = await original();
  return { ...crypto, randomInt: (bound) => (dice.random ? dice.random.int(bound) : crypto.randomInt(bound)) };
});
// A pause of the real machine must not look like a suspension of the simulated one.
vi.mock('node:os', async (original) => ({ default: { ...(await original()), uptime: () => 0 } }));
// Storing the large rule sets would take most of each node's start.
vi.mock('../../src/core/built-in.ts', async (original) => ({ ...(await original()), BUILT_IN: ['classic'] }));

beforeAll(() => {
  vi.useFakeTimers({ now: Date.UTC(2030, 0, 1) });
  const { random } = Math;
  Math.random = () => dice.random.int(1000) / 1000;
  return () => Object.assign(Math, { random });
});
afterAll(() => vi.useRealTimers());

async function run(steps) {
  dice.random = seeded(1);
  vi.clearAllTimers();
  vi.advanceTimersByTime(60_000);
  const start = Date.now();
  return { ...(await runHistory(steps)), start };
}

test(`the promises hold in ${HISTORIES} histories of play and faults`, { timeout: HISTORIES * 5000 }, async () => {
  const seen = new Set();
  const check = async (steps) => {
    const log = await run(steps);
    expect(breaches(log)).toEqual([]);
    for (const { state, wasExtended } of [...log.history.values()].flat())
      seen.add(`${state.format.pick ? 'group ' : ''}${wasExtended ? 'extended' : state.result?.by}`);
  };
  // A failure prints its seed and path. With those as SEED and REPLAY, only that history runs, and is shrunk.
  const path = process.env.REPLAY;
  await fc.assert(fc.asyncProperty(HISTORY, check), {
    numRuns: path ? 1 : HISTORIES,
    path,
    // Shrinking a history takes minutes, so a long run leaves that to the replay.
    endOnFailure: HISTORIES > 100 && !path,
  });
  const everything = ['score', 'timeout', 'abandonment', 'resignation', 'cancellation', 'extended'];
  const inGroups = ['group timeout', 'group abandonment', 'group extended'];
  if (!path) expect([...seen]).toEqual(expect.arrayContaining([...everything, ...inGroups]));
});

const invite = { type: 'invite', node: 0, pick: 1, moveSeconds: 5 };
const move = (seat) => ({ type: 'move', node: 0, pick: 1, seat, gesture: 'rock' });
const wait = { type: 'wait', ms: 300 };

// A random history seldom has a fault fall on the very move that opens a round.
test.each([
  { type: 'hangCommit', node: 0, ms: 20_000 },
  { type: 'loseStandby', ms: 20_000 },
  { type: 'fillDisk', ms: 50_000, onlyForMoves: false },
  { type: 'fillDisk', ms: 50_000, onlyForMoves: true },
  { type: 'failOver', lagMs: 12_000 },
])('the promises hold when %j meets the second move of a round', async (fault) => {
  const log = await run([{ ...invite, pick: 2 }, wait, invite, wait, move(0), wait, fault, move(1)]);
  expect(breaches(log)).toEqual([]);
  expect([...log.history.values()].flat().some(({ wasExtended }) => wasExtended)).toBe(true);
});

test.each([
  { type: 'hangCommit', node: 0, ms: 20_000 },
  { type: 'fillDisk', ms: 50_000, onlyForMoves: true },
  { type: 'cut', nodes: [0], ms: 8000 },
])('nobody is put out of a group when %j meets their move', async (fault) => {
  const group = { type: 'group', node: 0, pick: 1, moveSeconds: 5, picks: 'winner', capacity: 3 };
  const log = await run([group, wait, move(0), move(1), wait, fault, move(2)]);
  expect(breaches(log)).toEqual([]);
  const [states] = log.history.values();
  expect(states.find(({ last }) => last).last.gestures).toEqual(['rock', 'rock', 'rock']);
});

test('a pool becomes final only after a rated finish that hangs across its end has landed', async () => {
  const log = await run([
    ...[{ type: 'declare', node: 0, ms: 4000 }, wait, { type: 'seasonMatch', node: 0, pick: 1, isQuick: false }, wait],
    ...[move(0), wait, { type: 'hangCommit', node: 0, ms: 20_000 }, { ...move(1), gesture: 'paper' }],
  ]);
  expect(breaches(log)).toEqual([]);
  const [states] = log.history.values();
  expect(states.at(-1).ratingChanges).not.toBeNull();
});

test('a history replays exactly', async () => {
  const trace = async (steps) => {
    const { history, start } = await run(steps);
    return [...history.values()].map((states) =>
      states.map(({ version, state, storedAt }) => [version, state, storedAt - start]),
    );
  };
  for (const steps of fc.sample(HISTORY, 3)) expect(await trace(steps)).toEqual(await trace(steps));
});
