// What can happen in a history. `pick` chooses among whatever players or matches there are by then.
import fc from 'fast-check';
import { TABLES } from '../../src/store/writes.ts';

const node = fc.nat(1);
const seat = fc.nat(3);
const pick = fc.nat(50);
const moveSeconds = fc.constantFrom(2, 5, 5, 12);
const oneOf = fc.constantFrom;
/** They are judged as the classic game is, but have to be stored with their matches. */
const ownRules = oneOf(null, null, { cycle: ['rock', 'paper', 'scissors'], eachBeats: 'previous' });
const step = (type, fields, weight) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });

const PLAY = [
  step('signUp', { node }, 2),
  step('invite', { node, pick, moveSeconds, ownRules }, 10),
  step('group', { node, pick, moveSeconds, picks: oneOf('winner', 'loser'), capacity: oneOf(3, 4, 5) }, 8),
  step('start', { node, pick }, 4),
  step('bot', { node, pick, moveSeconds, ownRules }, 4),
  step('quick', { node, pick }, 6),
  step('challenge', { node, pick, requestId: oneOf('one', 'two', 'three') }, 6),
  step('answer', { node, pick, verb: oneOf('accept', 'accept', 'cancel') }, 4),
  step('connect', { node, pick }, 6),
  step('disconnect', { pick }, 6),
  step('rematch', { node, pick, seat }, 2),
  step('move', { node, pick, seat, gesture: oneOf('rock', 'paper', 'scissors') }, 44),
  step('moveLate', { node, pick, seat, early: oneOf(1, 100, 600), slip: fc.boolean() }, 10),
  step('resend', { node, pick }, 6),
  step('resign', { node, pick, seat }, 2),
  step('leave', { node, pick, seat }, 2),
  step('wait', { ms: oneOf(1, 30, 300, 1000, 2500) }, 16),
];

const STUDIO = [
  step('arrange', { node, pick, moveSeconds }, 4),
  step('declare', { node, ms: oneOf(1000, 4000, 9000) }, 4),
  step('seasonMatch', { node, pick, isQuick: fc.boolean() }, 8),
  step('void', { node, pick }, 1),
  step('readFeed', { node, limit: oneOf(1, 3, 100) }, 6),
  step('ban', { node, pick, banned: oneOf(true, false, false) }, 2),
  step('signOut', { node, pick }, 2),
  step('signIn', { node, pick }, 2),
  step('erase', { node, pick }, 1),
  step('retain', { node }, 1),
];

const FAULTS = [
  step('slip', { node, how: oneOf('fail', 'commit, then fail', 'hang', 'commit late'), onBeat: fc.boolean() }, 6),
  step('cut', { nodes: oneOf([0], [1], [0, 1]), ms: oneOf(100, 1000, 4000, 8000, 35_000) }, 2),
  step('loseHints', { node }, 2),
  step('restart', { node, isCrash: fc.boolean(), ms: oneOf(0, 500, 6000) }, 2),
  step('hangCommit', { node, ms: oneOf(4000, 20_000) }, 3),
  step('loseStandby', { ms: oneOf(4000, 20_000) }, 1),
  step('fillDisk', { ms: oneOf(4000, 50_000), onlyForMoves: fc.boolean() }, 1),
  step('pause', { node, ms: oneOf(400, 2000, 4000, 12_000, 35_000) }, 3),
  step('lockRows', { pick, isEveryRow: fc.boolean(), ms: oneOf(1000, 9000, 40_000) }, 2),
  step('lockTable', { table: oneOf(...TABLES), ms: oneOf(1000, 5000, 16_000) }, 2),
  step('lockTable', { table: oneOf('throwdown_tokens', 'players'), ms: oneOf(1000, 16_000) }, 1),
  step('failOver', { lagMs: oneOf(100, 3000, 12_000) }, 1),
];

/** It is mostly the host who asks. */
const asker = oneOf(0, 0, 0, 0, 1);
const groupSettings = { node, pick, picks: oneOf('winner', 'loser'), hostPlays: fc.boolean() };
/** Only a round of more than 5 seconds can be hurried. */
const roundSeconds = oneOf(5, 12, 12, 12);

const EVENING = [
  step('group', { ...groupSettings, moveSeconds: roundSeconds, capacity: oneOf(3, 4, 5) }, 14),
  step('room', { ...groupSettings, moveSeconds: roundSeconds, size: fc.constant(34) }, 1),
  step('start', { node, pick, seat: asker }, 20),
  step('start', { node, pick, seat }, 5),
  step('hostGoes', { node, pick }, 3),
  step('moveTogether', { node, pick, silent: oneOf(0, 0, 1), gestures: oneOf('r', 'prr', 'rpp', 'rps') }, 24),
  step('hurry', { node, pick, seat: asker }, 14),
  step('remove', { node, pick, seat: asker, target: pick }, 10),
  step('anotherGo', { node, pick, askers: oneOf(1, 2, 40) }, 20),
  step('scan', { node, pick }, 12),
  step('move', { node, pick, seat, gesture: oneOf('rock', 'paper', 'scissors') }, 6),
  step('moveLate', { node, pick, seat, early: oneOf(1, 100, 600), slip: fc.boolean() }, 5),
  step('resend', { node, pick }, 2),
  step('resign', { node, pick, seat }, 3),
  step('leave', { node, pick, seat }, 4),
  step('void', { node, pick }, 1),
  step('ban', { node, pick, banned: oneOf(true, false, false) }, 2),
  step('erase', { node, pick }, 1),
  step('retain', { node }, 1),
  step('wait', { ms: oneOf(1, 30, 300, 2500) }, 14),
];

export const STEP = fc.oneof(...PLAY, ...STUDIO, ...FAULTS);

/** Among all the other steps, a group would seldom get as far as its second game. */
export const EVENING_STEP = fc.oneof(...EVENING, ...FAULTS);
