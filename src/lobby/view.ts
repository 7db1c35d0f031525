// The one way out. A view lists what may be shown; nothing stored is copied into it whole.
import { LRUCache } from 'lru-cache';
import type { Seat } from '../core/match.ts';
import type { Rules } from '../core/rules.ts';
import type * as wire from '../protocol/types.ts';
import { type Player, type StoredMatch, type StoredRound, statusOf } from '../store/records.ts';

export function seatOf({ seats }: StoredMatch, player: Player | undefined): Seat | null {
  if (!player) return null;
  return seats[0].id === player.id ? 1 : seats[1]?.id === player.id ? 2 : null;
}

export const viewMatch = (match: StoredMatch, viewer: Player | undefined, now: number): wire.Match =>
  Object.assign(viewForAll(match, now), { you: viewForOne(match, viewer) });

let latest: { match: StoredMatch; now: number; json: string } | undefined;

/** The same as JSON. A change goes to many sockets in a row, so the part that they share is written once. */
export function viewMatchJson(match: StoredMatch, viewer: Player | undefined, now: number): string {
  if (latest?.match !== match || latest.now !== now)
    latest = { match, now, json: JSON.stringify(viewForAll(match, now)) };
  return `${latest.json.slice(0, -1)},"you":${JSON.stringify(viewForOne(match, viewer))}}`;
}

function viewForOne(match: StoredMatch, viewer: Player | undefined): wire.Match['you'] {
  const seat = seatOf(match, viewer);
  return (
    seat && {
      seat,
      gesture: match.state.pending[seat - 1],
      invite: statusOf(match) === 'waiting' ? match.invite : null,
    }
  );
}

function viewForAll(match: StoredMatch, now: number): Omit<wire.Match, 'you'> {
  const { state, seats, last, rematch } = match;
  return {
    id: match.id,
    version: match.version,
    status: statusOf(match),
    createdAt: iso(match.createdAt / 1000),
    serverTime: iso(now),
    rules: match.rules,
    firstTo: state.format.firstTo ?? null,
    rounds: state.format.rounds ?? null,
    moveSeconds: match.moveSeconds,
    rated: match.rated,
    seats: [viewSeat(match, 0), viewSeat(match, 1)],
    round: seats[1] ? state.round : 0,
    deadline: match.deadline === null ? null : iso(match.deadline),
    last: last && viewRound(last),
    result: state.result && { winner: state.result.winner, by: state.result.by },
    rematch: rematch && { id: rematch.id, offeredBy: rematch.offeredBy },
  };
}

function viewSeat({ seats, state, seal }: StoredMatch, at: number): wire.Seat {
  const sitter = seats[at];
  return {
    kind: sitter?.kind ?? 'open',
    id: sitter?.id ?? null,
    name: sitter?.name ?? null,
    score: state.scores[at],
    moved: state.pending[at] !== null,
    commitment: sitter?.kind === 'bot' && seal ? seal.commitment : null,
  };
}

export function viewRound({ round, gestures, winner, reason, salt }: StoredRound): wire.Round {
  return { round, gestures: [gestures[0], gestures[1]], winner, reason, salt };
}

const ruleViews = new WeakMap<Rules, wire.RuleSet>();

export function viewRules(rules: Rules): wire.RuleSet {
  const view = ruleViews.get(rules) ?? {
    name: rules.name,
    gestures: [...rules.gestures],
    wins: rules.wins.map(({ winner, loser }) => ({ winner, loser, reason: rules.judge(winner, loser).reason })),
  };
  ruleViews.set(rules, Object.freeze(view));
  return view;
}

// Formatting a date costs more than the rest of a view, and busy matches keep showing the same few.
const dates = new LRUCache<number, string>({ max: 4096, memoMethod: (time) => new Date(time).toISOString() });
const iso = (time: number): string => dates.get(time) ?? dates.memo(time);
