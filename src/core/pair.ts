// A match of two, which is played for points.
import { MAX_ROUNDS } from './format.ts';
import { otherSeat, type Seat } from './seats.ts';
import { changed, type MatchState, type Round, type Scoring } from './state.ts';

/** The winner, by the outcome for seat 1. */
const WINNER_IF = { win: 1, lose: 2, draw: null };

export const PAIR: Scoring = {
  start: (format) => ({ format, round: 1, scores: [0, 0], pending: [null, null], result: null }),
  judge(rules, round, gestures) {
    const { outcome, reason } = rules.judge(gestures[0] as string, gestures[1] as string);
    return { round, gestures, winner: WINNER_IF[outcome], reason };
  },
  afterRound: addPoint,
  afterResignation: withLoser,
  afterRemoval: withLoser,
  resultOfTimeout: ([mover]) => ({ winner: mover, by: 'timeout' }),
  noWinner: (by) => ({ winner: null, by }),
};

function withLoser(match: MatchState, seat: Seat): MatchState {
  return changed(match, { result: { winner: otherSeat(seat), by: 'resignation' } });
}

function addPoint(match: MatchState, { winner }: Round): MatchState {
  const { format, round } = match;
  const scores = winner ? match.scores.with(winner - 1, match.scores[winner - 1] + 1) : match.scores;
  const [first, second] = scores;
  const isOver = round === (format.rounds ?? MAX_ROUNDS) || Math.max(first, second) === format.firstTo;
  if (!isOver) return changed(match, { scores });
  const leader = first > second ? 1 : 2;
  return changed(match, { scores, result: { winner: first === second ? null : leader, by: 'score' } });
}
