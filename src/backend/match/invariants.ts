import assert from 'node:assert/strict';
import { isOut } from '../../core/match.ts';
import { botOf, hasStarted, type MatchRecord } from './record.ts';

/** What the rest of the backend relies on. It is checked for each change, before that can reach the database. */
export function assertValidChange(before: MatchRecord | undefined, after: MatchRecord): void {
  const isFinished = after.status === 'finished';
  assert(isFinished === (after.state.result !== null), 'a match has a result exactly when it has finished');
  assert(isFinished === (after.deadline === null), 'every unfinished match has a deadline, so none lasts for ever');
  assert(isFinished === (after.checkAt === null), 'the index that the sweeper reads holds just the unfinished matches');
  assert(isFinished || hasStarted(after) === (after.status === 'playing'), 'a match plays once its seats are filled');
  assert(after.seats.length <= after.capacity, 'a match has no more seats than its capacity');
  if (botOf(after) && !isFinished) assert(after.seal, 'a house bot has moved before its round is shown');
  if (!before) return;

  assert(hasSameTerms(before, after), 'a match keeps the terms that it was made with, whose text is written once');
  assert(after.version >= before.version, 'a version never goes down');
  assert(after.state === before.state || after.version > before.version, 'clients are told of every move');
  assert(!hasStarted(before) || after.seats === before.seats, 'no seat changes hands after the start');
  assert(before.status !== 'finished' || after.state === before.state, 'a result is final');

  // Clients and `clocks/recovery.ts` send a move again, and `MatchView.canFollow` takes a lost gesture for a failover.
  const isSameRound = after.state.round === before.state.round && after.last === before.last;
  const keepsGestures = before.state.pending.every(
    (gesture, at) => gesture === null || gesture === after.state.pending[at] || isOut(after.state, at + 1),
  );
  assert(!isSameRound || keepsGestures, 'a pending gesture stays until its round is decided, or its seat goes out');
}

function hasSameTerms(before: MatchRecord, after: MatchRecord): boolean {
  const [was, is] = [before.state.format, after.state.format];
  const hasSameLength = was.firstTo === is.firstTo && was.rounds === is.rounds && was.pick === is.pick;
  const hasSameRules =
    before.rules === after.rules && before.ownRules === after.ownRules && before.rated === after.rated;
  const hasSameRoom = before.origin === after.origin && before.capacity === after.capacity;
  return hasSameLength && hasSameRules && hasSameRoom && before.moveSeconds === after.moveSeconds;
}
