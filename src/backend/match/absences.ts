// Who is there, as a match records it. A closed socket starts an absence, which is shown only if it lasts a few seconds.

import type { Complete } from '../../core/complete.ts';
import type { Seat } from '../../core/match.ts';
import { kindOf } from './kind.ts';
import {
  type Absence,
  botOf,
  deadlineIn,
  type MatchRecord,
  nextVersion,
  sameVersion,
  seatOf,
  startOf,
  waitingQueue,
} from './record.ts';

/** A place in the queue lasts this long from its owner's last activity. */
export const QUEUE_MS = 30_000;
/** Activity that comes closer together than this renews the place only once, which saves writes. */
const RENEWAL_MS = 250;
const AWAY_AFTER_MS = 5000;
/** However long ago an absence began, a node that still has one of the player's sockets gets this long to end it. */
const LEAST_NOTICE_MS = 1000;
/** A rematch offer is withdrawn once its owner has been away for this long. */
const OFFER_AWAY_MS = 30_000;

const withAbsence = ({ absences }: MatchRecord, seat: Seat, absence: Absence | null): MatchRecord['absences'] =>
  absences.with(seat - 1, absence);

/** Any request from a player ends their absence, and renews their place in a queue. */
export function noteActivity(match: MatchRecord, player: string | undefined, now: number): MatchRecord {
  const seat = seatOf(match, player);
  return seat ? endAbsence(renewQueuePlace(match, now), seat) : match;
}

function renewQueuePlace(match: MatchRecord, now: number): MatchRecord {
  const isDue = waitingQueue(match) !== null && now + QUEUE_MS >= (match.deadline ?? 0) + RENEWAL_MS;
  // The version stays, or a long poll on the match would wake itself for ever.
  return isDue ? sameVersion(match, deadlineIn(QUEUE_MS, now)) : match;
}

function endAbsence(match: MatchRecord, seat: Seat): MatchRecord {
  const absence = match.absences[seat - 1];
  if (!absence) return match;
  const absences = withAbsence(match, seat, null);
  if (!absence.isAway) return sameVersion(match, { absences });
  // The opponent has been told that nobody wins on time, and the owner may have only seconds left.
  return nextVersion(match, { absences, ownerCameLate: seat === 1 ? isShownExcused(match) : match.ownerCameLate });
}

export interface Departure {
  absent: string;
  lastSeenAt: number;
  /** When the absence began, if not now. */
  since?: number;
}

/** The player's last socket on some node has closed. A node that still has one will end the absence before it shows. */
export function startAbsence(match: MatchRecord, departure: Departure, now: number): MatchRecord {
  const { absent, lastSeenAt } = departure;
  const since = Math.max(departure.since ?? now, now + LEAST_NOTICE_MS - AWAY_AFTER_MS);
  const seat = seatOf(match, absent);
  if (!seat || match.status === 'finished') return match;
  const earlier = match.absences[seat - 1];
  if (earlier?.isAway) return match;

  const sawStart = earlier?.sawStart || (match.status === 'playing' && lastSeenAt >= startOf(match));
  const absences = withAbsence(match, seat, { since, isAway: false, sawStart } satisfies Complete<Absence>);
  return withNextCheck(sameVersion(renewQueuePlace(match, now), { absences }));
}

/** When an absence is to be shown, or Infinity if it already is. */
const showsAt = (absence: Absence | null): number =>
  absence && !absence.isAway ? absence.since + AWAY_AFTER_MS : Infinity;

/** Shows the absences that have lasted long enough. */
export function showAbsences(match: MatchRecord, now: number): MatchRecord {
  const isDue = (absence: Absence | null) => showsAt(absence) <= now;
  if (match.status === 'finished' || !match.absences.some(isDue)) return match;
  const absences = match.absences.map((absence) => absence && { ...absence, isAway: absence.isAway || isDue(absence) });
  return nextVersion(match, { absences });
}

export const isOwnerAway = ({ absences: [owner] }: MatchRecord): boolean => owner?.isAway ?? false;

/**
 * Whether its owner waited for an opponent, was gone by the time that one came, and has yet to move in round 1. Seat 2 is
 * taken by asking for it, and so needs no excuse.
 */
export function isOwnerExcused(match: MatchRecord): boolean {
  const [absence] = match.absences;
  const missedStart = match.ownerCameLate || (absence !== null && !absence.sawStart);
  const ownerWaited = match.origin.kind !== 'admin' && !botOf(match) && kindOf(match).needsOwner;
  const ownerNeverMoved = match.status === 'playing' && match.state.round === 1 && match.state.pending[0] === null;
  return missedStart && ownerWaited && ownerNeverMoved;
}

/** An excuse is shown once its absence is, since until then that may be only a page that is reloading. */
export const isShownExcused = (match: MatchRecord): boolean =>
  (match.ownerCameLate || isOwnerAway(match)) && isOwnerExcused(match);

/** When a rematch offer is withdrawn for its owner's absence, or Infinity for any other match. */
export function offerLapsesAt(match: MatchRecord): number {
  const [owner] = match.absences;
  const isOffer = match.status === 'waiting' && match.origin.kind === 'rematch' && kindOf(match).needsOwner;
  return isOffer && owner ? owner.since + AWAY_AFTER_MS + OFFER_AWAY_MS : Infinity;
}

/** Has the sweeper look at the match when the next thing in it runs out. */
export function withNextCheck(match: MatchRecord): MatchRecord {
  if (match.deadline === null) return match;
  const checkAt = Math.min(match.deadline, offerLapsesAt(match), ...match.absences.map(showsAt));
  return checkAt === match.checkAt ? match : sameVersion(match, { checkAt });
}
