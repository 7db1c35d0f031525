import { expect, test } from 'vitest';
import { Pacer } from './pacer.ts';

const ids = (count) => Array.from({ length: count }, (_, at) => `match ${at}`);

/** A pacer that has just seen a commit at time 0, which answered one command for each of so many matches. */
function afterCommit(count, pacer = new Pacer(), tookMs = 1) {
  pacer.noteCommit({ tookMs, commandsAnswered: count, subjects: new Set(ids(count)) }, 0);
  return pacer;
}

test('the first command does not wait', () => {
  expect(new Pacer().msToWait(0)).toBe(0);
});

/** How long is left to wait after each of some strangers' commands, which come at these times. */
function waitsAfter(arrivals) {
  const pacer = afterCommit(10);
  return arrivals.map((now) => {
    pacer.noteArrival('another match', undefined, now);
    return pacer.msToWait(now);
  });
}

test('while commands keep coming, they wait until 22 ms after the commit', () => {
  expect(waitsAfter([1, 9, 17, 21, 22, 100])).toEqual([10, 10, 5, 1, 0, 0]);
});

test('a lull of 10 ms ends the gap for good', () => {
  expect([waitsAfter([10, 11]), waitsAfter([2, 12, 13])]).toEqual([
    [0, 0],
    [10, 0, 0],
  ]);
});

test('the gap ends once nine in ten of those answered have sent again, by match or by player', () => {
  const pacer = afterCommit(10);
  const endsGap = ids(9).map((id, at) =>
    at % 2 ? pacer.noteArrival(id, 'anyone', 0) : pacer.noteArrival(undefined, id, 0),
  );
  expect(endsGap).toEqual([...Array(8).fill(false), true]);
  expect(pacer.msToWait(1)).toBe(0);
});

test('commands from anyone else do not end it', () => {
  const pacer = afterCommit(2);
  for (let count = 0; count < 100; count++) pacer.noteArrival('another match', 'another player', 0);
  expect(pacer.msToWait(1)).toBe(9);
});

test('a lone client that waits for each answer never waits for a gap', () => {
  const pacer = afterCommit(1);
  pacer.noteArrival('match 0', undefined, 0);
  expect(pacer.msToWait(0)).toBe(0);
});

test('no gap follows a commit that has answered nobody', () => {
  expect(afterCommit(0).msToWait(0)).toBe(0);
});

/** A pacer whose last gap made one command wait, and gathered no other. */
function quiet() {
  const pacer = afterCommit(1);
  pacer.noteArrival('another match', undefined, 0);
  pacer.msToWait(1);
  return pacer;
}

test('after a gap that gathered nothing there is none, until commits have taken 50 ms in all', () => {
  const pacer = quiet();
  const waits = ids(5).map(() => afterCommit(1, pacer, 10).msToWait(0));
  expect(waits).toEqual([0, 0, 0, 0, 10]);
});

test('or until a commit answers three commands', () => {
  const pacer = quiet();
  expect([2, 3].map((count) => afterCommit(count, pacer).msToWait(0))).toEqual([0, 10]);
});

test('a gap that has gathered a second command is followed by another', () => {
  const pacer = quiet();
  pacer.noteArrival('a third match', undefined, 0);
  expect(afterCommit(2, pacer).msToWait(0)).toBe(10);
});

test('in a stream a lull does not end the gap, until a gap has gathered too few commands', () => {
  const pacer = afterCommit(3);
  for (const now of [5, 10, 15]) pacer.noteArrival('another match', undefined, now);
  const waits = [8, 8, 7].map((gathered) => {
    afterCommit(gathered, pacer).noteArrival('another match', undefined, 1);
    return pacer.msToWait(12);
  });
  expect(waits).toEqual([10, 10, 0]);
});

test.each([
  ['strangers keep coming to the end of the gap', [5, 10, 15], 'another match', 8, true],
  ['too few of them come', [5, 10, 15], 'another match', 7, false],
  ['they stop', [1, 2, 3], 'another match', 8, false],
  ['those who were answered send again', [5, 10, 15], 'match 0', 8, false],
])('whether commands come in a stream, when %s', (_, arrivals, match, gathered, expected) => {
  const pacer = afterCommit(3);
  for (const now of arrivals) pacer.noteArrival(match, undefined, now);
  expect(afterCommit(gathered, pacer).isStreaming).toBe(expected);
});
