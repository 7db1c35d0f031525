import type { BySeat } from '../../core/match.ts';
import type { Write } from '../../store/writes.ts';
import type { Facts } from '../ledger/commands.ts';
import { type MatchRecord, playersOf } from '../match/record.ts';
import { NO_RESULT, UNNUMBERED } from './feed.ts';
import { positionOf, rated, rusted, UNRATED } from './ratings.ts';

/** What the end of a match does to its players' lists, totals and ratings. */
export function resultOf(match: MatchRecord, facts: Facts): { rows: Write[]; ratingChanges?: BySeat<number> } {
  const { winner = null, by } = match.state.result ?? {};
  const players = playersOf(match);
  const counts = winner !== null || by === 'score';
  const scoreOf = (at: number) => (winner === null ? 0.5 : Number(winner === at + 1));
  const place = match.seats[1] ? UNNUMBERED : NO_RESULT;
  const rows: Write[] = [{ kind: 'addFinish', row: { place, finished_at: facts.now, match_id: match.id, mark: '' } }];
  for (const [at, player_id] of players.entries()) {
    const seat = { player_id, created_at: match.createdAt, match_id: match.id };
    rows.push({ kind: 'dropOpenSeat', row: seat }, { kind: 'addPastSeat', row: seat });
    const [wins, losses, draws] = [1, 0, 0.5].map((outcome) => Number(scoreOf(at) === outcome));
    if (counts) rows.push({ kind: 'addToTotals', row: { player_id, wins, losses, draws } });
  }
  if (!(counts && match.rated && match.last)) return { rows };

  const [pool, { rules }, played_at] = [(match.origin.kind === 'admin' && match.origin.pool) || '', match, facts.now];
  const before = players.map((id) => {
    const stored = facts.rating(id, pool, rules);
    return stored ? rusted(stored, played_at - (stored.played_at ?? played_at)) : UNRATED;
  });
  const [first, second] = players.map((player_id, at) => {
    const after = rated(before[at], before[1 - at], scoreOf(at));
    const position = positionOf(after, facts.player(player_id) ?? { state: 'erased' });
    rows.push({ kind: 'putRating', row: { player_id, pool, rules, ...after, position, played_at } });
    return after.rating - before[at].rating;
  });
  return { rows, ratingChanges: [first, second] };
}
