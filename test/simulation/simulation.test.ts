import fc from 'fast-check';
import { expect, test } from 'vitest';
import { breaches } from './model.ts';
import { startAfresh } from './setup.ts';
import { STEP } from './steps.ts';
import { runHistory } from './world.ts';

const HISTORIES = Number(process.env.HISTORIES ?? 25);
const HISTORY = fc.array(STEP, { minLength: 10, maxLength: 80, size: 'max' });

async function run(steps) {
  startAfresh();
  const start = Date.now();
  return { ...(await runHistory(steps)), start };
}

test(`the promises hold in ${HISTORIES} histories of play and faults`, {
  timeout: 120_000 + HISTORIES * 5000,
}, async () => {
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
  const shouldHaveSeenAll = !path && HISTORIES >= 25;
  if (shouldHaveSeenAll) expect([...seen]).toEqual(expect.arrayContaining([...everything, ...inGroups]));
});

const invite = { type: 'invite', node: 0, pick: 1, moveSeconds: 5 };
const move = (seat) => ({ type: 'move', node: 0, pick: 1, seat, gesture: 'rock' });
const wait = { type: 'wait', ms: 300 };

// A random history seldom has a fault fall on the very move that opens a round.
test.each([
  { type: 'hangCommit', node: 0, ms: 20_000 },
  { type: 'loseStandby', ms: 20_000 },
  { type: 'fillDisk', ms: 36_000, onlyForMoves: false },
  { type: 'fillDisk', ms: 36_000, onlyForMoves: true },
  { type: 'failOver', lagMs: 12_000 },
  { type: 'pause', node: 0, ms: 8000 },
  { type: 'lockTable', table: 'matches', ms: 16_000 },
])('the promises hold when %j meets the second move of a round', async (fault) => {
  const log = await run([{ ...invite, pick: 2 }, wait, invite, wait, move(0), wait, fault, move(1)]);
  expect(breaches(log)).toEqual([]);
  expect([...log.history.values()].flat().some(({ wasExtended }) => wasExtended)).toBe(true);
});

test.each([
  { type: 'hangCommit', node: 0, ms: 20_000 },
  { type: 'fillDisk', ms: 36_000, onlyForMoves: true },
  { type: 'cut', nodes: [0], ms: 8000 },
  { type: 'pause', node: 0, ms: 8000 },
  { type: 'lockRows', pick: 0, isEveryRow: false, ms: 20_000 },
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
  for (const steps of fc.sample(HISTORY, Math.ceil(HISTORIES / 40)))
    expect(await trace(steps)).toEqual(await trace(steps));
});
