// What deciding an action comes to, and the ways in which a match ends.
import assert from 'node:assert/strict';
import { type Result, withNoWinner } from '../../core/match.ts';
import { type MatchRecord, nextVersion, sameVersion } from './record.ts';

/** What has happened that matters outside the match's own row. */
export type MatchEvent =
  { type: 'seated' | 'unseated'; player: string } | { type: 'moved' } | { type: 'finished'; by: Result['by'] };

export interface Decision {
  /** The next match. If the action changes nothing, it is the very same object, and nothing is written. */
  match: MatchRecord;
  events: readonly MatchEvent[];
  /** The move has not been made, because it would open a round and came without the house bot's move for that. */
  needsHouseMove?: true;
}

export const withNoEvents = (match: MatchRecord): Decision => ({ match, events: [] });

/** For after the engine has acted. A resignation or a timeout always ends a match of two, but a group may go on. */
export const finishIfOver = (match: MatchRecord, now: number): Decision =>
  match.state.result ? finish(match, now) : withNoEvents(match);

export function finishWithNoWinner(match: MatchRecord, by: Result['by'], now: number): Decision {
  return finish(nextVersion(match, { state: withNoWinner(match.state, by) }), now);
}

/** Every ending passes through here, with the result already in the match's state. */
export function finish(match: MatchRecord, now: number, events: MatchEvent[] = []): Decision {
  const { result } = match.state;
  assert(result, 'a match is finished only once it has a result');
  return {
    match: sameVersion(match, { status: 'finished', finishedAt: now, deadline: null, checkAt: null }),
    events: [...events, { type: 'finished', by: result.by }],
  };
}
