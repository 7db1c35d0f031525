import fc from 'fast-check';
import { expect, test } from 'vitest';
import { breaches } from './model.ts';
import { startAfresh } from './setup.ts';
import { EVENING_STEP, STEP } from './steps.ts';
import { runHistory } from './world.ts';

const HISTORIES = Number(process.env.HISTORIES ?? 25);
const HISTORY = fc.array(STEP, { minLength: 10, maxLength: 80, size: 'max' });
const EVENINGS = Math.ceil(HISTORIES / 2);
const EVENING = fc.array(EVENING_STEP, { minLength: 30, maxLength: 80, size: 'max' });

async function run(steps) {
  startAfresh();
  const start = Date.now();
  return { ...(await runHistory(steps)), start };
}

/** Checks the promises in random histories, and hands each stored state of each match to `see`. */
function checkHistories(histories, count, see) {
  const check = async (steps) => {
    const log = await run(steps);
    expect(breaches(log)).toEqual([]);
    for (const match of [...log.history.values()].flat()) see(match);
  };
  // A failure prints its seed and path. With those as SEED and REPLAY, only that history runs, and is shrunk.
  const path = process.env.REPLAY;
  return fc.assert(fc.asyncProperty(histories, check), {
    numRuns: path ? 1 : count,
    path,
    // Shrinking a history takes minutes, so a long run leaves that to the replay.
    endOnFailure: HISTORIES > 100 && !path,
  });
}

const LONG = { timeout: 120_000 + HISTORIES * 5000 };
const SHOULD_SEE_ALL = !process.env.REPLAY && HISTORIES >= 25;

test(`the promises hold in ${HISTORIES} histories of play and faults`, LONG, async () => {
  const seen = new Set();
  await checkHistories(HISTORY, HISTORIES, ({ state, wasExtended }) =>
    seen.add(`${state.format.pick ? 'group ' : ''}${wasExtended ? 'extended' : state.result?.by}`),
  );
  const everything = ['score', 'timeout', 'abandonment', 'resignation', 'cancellation', 'extended'];
  const inGroups = ['group timeout', 'group abandonment', 'group extended'];
  if (SHOULD_SEE_ALL) expect([...seen]).toEqual(expect.arrayContaining([...everything, ...inGroups]));
});

test(`the promises hold in ${EVENINGS} evenings of groups and faults`, LONG, async () => {
  const seen = new Set();
  await checkHistories(EVENING, EVENINGS, ({ state, origin }) => {
    for (const what of [origin.kind, ...(state.outBy ?? [])]) seen.add(what);
  });
  if (SHOULD_SEE_ALL) expect([...seen]).toEqual(expect.arrayContaining(['rematch', 'score', 'hosting']));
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

const GROUP = { type: 'group', node: 0, pick: 0, moveSeconds: 12, picks: 'winner', capacity: 5, hostPlays: false };
/** Each of these is a step for the first group that it fits, and then a moment for it to take effect. */
const inTurn = (...steps) => steps.flatMap((step) => [{ node: 0, pick: 0, ...step }, wait]);
const [start, hurry, scan, anotherGo] = ['start', 'hurry', 'scan', 'anotherGo'].map((type) => ({ type }));
const remove = (target) => ({ type: 'remove', target });
const together = (gestures, silent = 0) => ({ type: 'moveTogether', gestures, silent });
const games = ({ history }) => [...history.values()].map((states) => states.at(-1)).filter(({ state }) => state.out);

test.each([
  [hurry, { type: 'cut', nodes: [0, 1], ms: 8000 }],
  [hurry, { type: 'restart', node: 1, isCrash: true, ms: 6000 }],
  [hurry, { type: 'pause', node: 1, ms: 8000 }],
  [{ type: 'hangCommit', ms: 8000 }, hurry],
  [{ type: 'loseStandby', ms: 8000 }, hurry],
])('a hurried round gets its whole time back after %j and %j', async (...steps) => {
  const log = await run(inTurn(GROUP, start, together('r', 1), { ...hurry, seat: 1 }, ...steps));
  expect(breaches(log)).toEqual([]);
  const [states] = log.history.values();
  const [usual, hurried, reset] = new Set(states.filter(({ startedAt }) => startedAt).map(({ deadline }) => deadline));
  expect([hurried < usual, reset > usual]).toEqual([true, true]);
});

test('a room of 256 is hurried, loses a node and a rude guest, and has another go', async () => {
  const crash = { type: 'restart', node: 1, isCrash: true, ms: 500 };
  const log = await run([
    ...inTurn({ ...GROUP, type: 'room', size: 256 }, start, together('prrr', 3), remove(0), crash, hurry),
    ...inTurn({ type: 'wait', ms: 60_000 }, anotherGo, anotherGo),
  ]);
  expect(breaches(log)).toEqual([]);
  const [first, second] = games(log);
  const count = (why) => first.state.outBy.filter((outBy) => outBy === why).length;
  expect(['hosting', 'removal', 'timeout', 'score'].map(count)).toEqual([1, 1, 3, 189]);
  expect(second.seats).toHaveLength(255);
});

test('a removal holds through a game that is withdrawn, and through the two after it', async () => {
  const game = [scan, start, together('prr')];
  const withdraw = { type: 'leave', seat: 0 };
  const byHost = { ...anotherGo, askers: 1 };
  const log = await run(
    inTurn(GROUP, ...game, byHost, scan, remove(0), withdraw, scan, byHost, ...game, byHost, ...game),
  );
  expect(breaches(log)).toEqual([]);
  expect(games(log).map(({ seats, state }) => `${seats.length} ${state.result.by}`)).toEqual([
    '4 score',
    '3 cancellation',
    '3 score',
    '3 score',
  ]);
});

test('the others start without a host who has gone, and then all ask for another go at once', async () => {
  const gone = [{ ...GROUP, hostPlays: true }, { type: 'hostGoes' }, { ...start, seat: 1 }];
  const log = await run(inTurn(...gone, together('prr'), anotherGo, together('prrr'), anotherGo));
  expect(breaches(log)).toEqual([]);
  expect(games(log).map(({ seats, state }) => [seats.length, state.outBy?.[0], state.result.by])).toEqual([
    [4, 'absence', 'score'],
    [4, null, 'score'],
    [4, undefined, 'abandonment'],
  ]);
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
