// The one way out for a match. Everything that may be shown is listed here, and nothing that is stored is copied whole.
// The `wire` types come from the response schemas, so the compiler refuses a field that is missing, mistyped or extra.
import type * as wire from '../../protocol/types.ts';
import { isShownExcused } from '../match/absences.ts';
import { isRemoved } from '../match/group.ts';
import { kindOf } from '../match/kind.ts';
import { hasStarted, inviteOf, type MatchRecord, reservedFor, type SaltedRound, seatOf } from '../match/record.ts';
import type { Identity, IdentityOf } from '../players/player.ts';
import { poolOf } from '../settings/match.ts';
import { showPlayer } from './player.ts';
import { showTime } from './time.ts';

/** A host removes someone chiefly for their name, so that is not shown again. */
const REMOVED_NAME = 'removed player';

/** The names that a match shows. */
export interface Names {
  /** A match of two shows its second seat even while that is open, and has null for it here. */
  seats: (Identity | null)[];
  reservedFor: wire.Match['reservedFor'];
  offeredTo: wire.Match['offeredTo'];
}

export function namesIn(match: MatchRecord, identityOf: IdentityOf): Names {
  const seats: Names['seats'] = match.seats.map(({ kind, id }) =>
    kind === 'bot' ? { name: id, state: 'active' } : identityOf(id),
  );
  if (seats.length === 1 && !kindOf(match).hasLobby) seats.push(null);
  const names: Names = { seats, reservedFor: null, offeredTo: undefined };

  const awaited = hasStarted(match) ? null : reservedFor(match);
  if (awaited === null) return names;
  if (match.status === 'waiting') names.reservedFor = { id: awaited, name: identityOf(awaited).name };
  else names.offeredTo = showPlayer(awaited, identityOf(awaited));
  return names;
}

/** The match as `viewer` may see it. */
export function showMatch(match: MatchRecord, names: Names, viewer: string | undefined, now: number): wire.Match {
  return Object.assign(showTerms(match), showProgress(match, names), showOwnPart(match, viewer, now));
}

/** The fields that depend on who is looking, and when. */
export function showOwnPart(match: MatchRecord, viewer: string | undefined, now: number): wire.OwnPart {
  const own: wire.OwnPart = { serverTime: showTime(now), you: showYou(match, viewer) };
  if (isRemoved(match, viewer)) own.removed = true;
  return own;
}

/** What the match was made with. */
export function showTerms(match: MatchRecord): wire.Terms {
  const { format } = match.state;
  return {
    id: match.id,
    origin: match.origin.kind,
    createdAt: showTime(match.createdAt / 1000),
    rules: match.rules,
    ownRules: match.ownRules,
    firstTo: format.firstTo ?? null,
    rounds: format.rounds ?? null,
    pick: format.pick ?? null,
    capacity: match.capacity,
    moveSeconds: match.moveSeconds,
    rated: match.rated,
  };
}

/** The rest, which is the same for everyone. */
export function showProgress(match: MatchRecord, names: Names): wire.Progress {
  const { round, result } = match.state;
  const shown: wire.Progress = {
    version: match.version,
    status: match.status,
    finishedAt: match.finishedAt === null ? null : showTime(match.finishedAt),
    seats: names.seats.map((identity, at) => showSeat(match, at, identity)),
    reservedFor: names.reservedFor,
    round: hasStarted(match) ? round : 0,
    deadline: match.deadline === null ? null : showTime(match.deadline),
    last: match.last && showRound(match.last),
    result: result && { winner: result.winner, by: result.by, loser: result.loser ?? null },
    cancelled: match.cancelled,
    rematch: match.rematch && { id: match.rematch.id, offeredBy: match.rematch.offeredBy },
  };
  if (names.offeredTo) shown.offeredTo = names.offeredTo;
  if (match.evicted) shown.evicted = true;
  return shown;
}

function showSeat(match: MatchRecord, at: number, identity: Identity | null): wire.Seat {
  const occupant = match.seats.at(at);
  const away = match.absences[at]?.isAway ?? false;
  const isRemovedSeat = match.group.removedSeats.includes(at + 1);
  const seat: wire.Seat = {
    kind: occupant?.kind ?? 'open',
    id: occupant?.id ?? null,
    name: isRemovedSeat ? REMOVED_NAME : (identity?.name ?? null),
    score: match.state.scores[at],
    moved: match.state.pending[at] !== null,
    out: match.state.out?.[at] ?? null,
    outBy: match.state.outBy?.[at] ?? null,
    commitment: occupant?.kind === 'bot' ? (match.seal?.commitment ?? null) : null,
    away,
    ratingChange: match.ratingChanges?.[at] ?? null,
  };
  if (at === 0 && isShownExcused(match)) seat.excused = true;
  if (identity?.state === 'erased') seat.erased = true;
  if (isRemovedSeat) seat.removed = true;
  return seat;
}

/** This is the only place where a pending gesture is shown, and it is the viewer's own. */
function showYou(match: MatchRecord, viewer: string | undefined): wire.Match['you'] {
  const seat = seatOf(match, viewer);
  if (!seat) return null;
  const invite = match.status === 'waiting' ? inviteOf(match) : null;
  return { seat, gesture: match.state.pending[seat - 1], invite };
}

export function showRound({ round, gestures, nets, winner, reason, salt }: SaltedRound): wire.Round {
  return { round, gestures: [...gestures], nets: nets ? [...nets] : null, winner, reason, salt };
}

/** A watcher's view, and what is the studio's own. */
export function showToStudio(
  match: MatchRecord,
  names: Names,
  accountOf: (player: string) => string | null,
  now: number,
): wire.AdminMatch {
  const shown = showMatch(match, names, undefined, now);
  const tag = match.origin.kind === 'admin' ? match.origin.tag : null;
  const accounts = shown.seats.map(({ id }) => (id === null ? null : accountOf(id)));
  return { ...shown, pool: poolOf(match.origin), tag, accounts };
}
