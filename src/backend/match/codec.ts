// A record as it lies in its row. Every move rewrites that, so it is an array: half the bytes, and half the time.
// The order is the data format. A field that format 3 has added comes last in its group, and older rows lack it.
import type { MatchRecord } from './record.ts';

function pack(match: MatchRecord) {
  const { seats, state, last } = match;
  return [
    [
      match.id,
      match.createdAt,
      match.origin,
      match.request,
      match.rules,
      match.rulesId,
      match.moveSeconds,
      match.rated,
    ],
    [
      match.version,
      match.status,
      seats[0].id,
      seats[1]?.id ?? null,
      seats[1]?.kind === 'bot',
      match.absences,
      match.startedAt,
    ],
    [match.deadline, match.allowedMs, match.wasExtended, match.checkAt],
    [state.format, state.round, state.scores, state.pending, match.seal, match.recent],
    last && ([last.round, last.gestures, last.winner, last.reason, last.salt] as const),
    [state.result, match.finishedAt, match.cancelled, match.ratingChanges, match.rematch],
  ] as const;
}

export const encode = (match: MatchRecord): string => JSON.stringify(pack(match));

export function decode(data: string): MatchRecord {
  const [
    [id, createdAt, origin, request, rules, rulesId, moveSeconds, rated],
    [version, status, first, second, isBot, absences, startedAt = null],
    [deadline, allowedMs, wasExtended, checkAt],
    [format, round, scores, pending, seal, recent],
    last,
    [result, finishedAt, cancelled, ratingChanges, rematch],
  ]: ReturnType<typeof pack> = JSON.parse(data);
  return {
    id,
    version,
    status,
    origin,
    request,
    createdAt,
    startedAt,
    finishedAt,
    deadline,
    allowedMs,
    wasExtended,
    checkAt,
    rules,
    rulesId,
    moveSeconds,
    rated,
    seats: [{ kind: 'player', id: first }, second === null ? null : { kind: isBot ? 'bot' : 'player', id: second }],
    absences,
    state: { format, round, scores, pending, result },
    seal,
    last: last && { round: last[0], gestures: last[1], winner: last[2], reason: last[3], salt: last[4] },
    recent,
    cancelled,
    ratingChanges,
    rematch,
  };
}
