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

test('after a commit, commands wait out what is left of the gap', () => {
  const pacer = afterCommit(10);
  expect([0, 5, 24, 100].map((now) => pacer.msToWait(now))).toEqual([24, 19, 0, 0]);
});

test('the gap ends once nine in ten of those answered have sent again, by match or by player', () => {
  const pacer = afterCommit(10);
  const endsGap = ids(9).map((id, at) => (at % 2 ? pacer.noteArrival(id, 'anyone') : pacer.noteArrival(undefined, id)));
  expect(endsGap).toEqual([...Array(8).fill(false), true]);
  expect(pacer.msToWait(1)).toBe(0);
});

test('commands from anyone else do not end it', () => {
  const pacer = afterCommit(2);
  for (let count = 0; count < 100; count++) pacer.noteArrival('another match', 'another player');
  expect(pacer.msToWait(1)).toBe(23);
});

test('a lone client that waits for each answer never waits for a gap', () => {
  const pacer = afterCommit(1);
  pacer.noteArrival('match 0', undefined);
  expect(pacer.msToWait(0)).toBe(0);
});

test('no gap follows a commit that has answered nobody', () => {
  expect(afterCommit(0).msToWait(0)).toBe(0);
});

/** A pacer whose last gap made one command wait, and gathered no other. */
function quiet() {
  const pacer = afterCommit(1);
  pacer.noteArrival('another match', undefined);
  pacer.msToWait(1);
  return pacer;
}

test('after a gap that gathered nothing there is none, until commits have taken 50 ms in all', () => {
  const pacer = quiet();
  const waits = ids(5).map(() => afterCommit(1, pacer, 10).msToWait(0));
  expect(waits).toEqual([0, 0, 0, 0, 24]);
});

test('or until a commit answers three commands', () => {
  const pacer = quiet();
  expect([2, 3].map((count) => afterCommit(count, pacer).msToWait(0))).toEqual([0, 24]);
});

test('a gap that has gathered a second command is followed by another', () => {
  const pacer = quiet();
  pacer.noteArrival('a third match', undefined);
  expect(afterCommit(2, pacer).msToWait(0)).toBe(24);
});
