// Who is there. A closed socket starts an absence, which others see only if nothing ends it within a few seconds.
import type { Seat } from '../../core/match.ts';
import { type Absence, changed, clock, type MatchRecord, openedAt, seatOf, waitingQueue } from './record.ts';

export const QUEUE_MS = 30_000;
const AWAY_AFTER_MS = 5000;
const OFFER_AWAY_MS = 30_000;

const withAbsence = ({ absences }: MatchRecord, seat: Seat, absence: Absence | null): MatchRecord['absences'] =>
  seat === 1 ? [absence, absences[1]] : [absences[0], absence];

/** A sign of the player ends their absence, and keeps their place in a queue. */
export function attend(match: MatchRecord, player: string | undefined, now: number): MatchRecord {
  const seat = seatOf(match, player);
  if (!seat) return match;
  // Signs that come close together are written once.
  const isNews = waitingQueue(match) && now + QUEUE_MS - (match.deadline ?? 0) >= 250;
  const kept = isNews ? { ...match, ...clock(now, QUEUE_MS) } : match;
  const absence = match.absences[seat - 1];
  if (!absence) return kept;
  const absences = withAbsence(match, seat, null);
  return absence.isAway ? changed(kept, { absences }) : { ...kept, absences };
}

/** The player's last socket on some node has closed. A node that still has one will end the absence unseen. */
export function leave(match: MatchRecord, player: string, lastSeenAt: number, now: number): MatchRecord {
  const seat = seatOf(match, player);
  const earlier = seat && match.absences[seat - 1];
  if (!seat || match.status === 'finished' || earlier?.isAway) return match;
  const sawRoundOpen = earlier?.sawRoundOpen || (match.status === 'playing' && lastSeenAt >= openedAt(match));
  const absences = withAbsence(match, seat, { since: now, isAway: false, sawRoundOpen });
  return withNextCheck({ ...attend(match, player, now), absences });
}

export function noticeAbsences(match: MatchRecord, now: number): MatchRecord {
  const notice = (absence: Absence | null) =>
    absence && !absence.isAway && absence.since + AWAY_AFTER_MS <= now ? { ...absence, isAway: true } : absence;
  const [first, second] = match.absences.map(notice);
  const isSame = match.status === 'finished' || (first === match.absences[0] && second === match.absences[1]);
  return isSame ? match : changed(match, { absences: [first, second] });
}

export const isOwnerAway = ({ absences }: MatchRecord): boolean => absences[0]?.isAway ?? false;

/** When a rematch offer is withdrawn for its owner's absence. */
export const lapsesAt = ({ status, origin, absences: [owner] }: MatchRecord): number =>
  status === 'waiting' && origin.kind === 'rematch' && owner ? owner.since + AWAY_AFTER_MS + OFFER_AWAY_MS : Infinity;

export function withNextCheck(match: MatchRecord): MatchRecord {
  if (match.deadline === null) return match;
  const noticed = match.absences.map((absence) =>
    absence && !absence.isAway ? absence.since + AWAY_AFTER_MS : Infinity,
  );
  const checkAt = Math.min(match.deadline, lapsesAt(match), ...noticed);
  return checkAt === match.checkAt ? match : { ...match, checkAt };
}
