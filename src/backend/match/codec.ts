// A record as it lies in its row. Every move rewrites that, so it is an array: half the bytes, and half the time.
// The order is the data format. A field that format 3 has added comes last in its part, and older rows lack it.
import { isGroup, type MatchRecord, type Occupant, sameVersion } from './record.ts';

/** Only a group has this part. Its first two seats are where a match of two has them. */
function packGroup({ capacity, seats, state, last }: MatchRecord) {
  return [capacity, seats.slice(2).map(({ id }) => id), state.out, last?.nets ?? null] as const;
}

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

type Packed = [...ReturnType<typeof pack>, ReturnType<typeof packGroup>?];

export function encode(match: MatchRecord): string {
  return JSON.stringify(isGroup(match) ? [...pack(match), packGroup(match)] : pack(match));
}

export function decode(data: string): MatchRecord {
  const [
    [id, createdAt, origin, request, rules, rulesId, moveSeconds, rated],
    [version, status, first, second, isBot, absences, startedAt = null],
    [deadline, allowedMs, wasExtended, checkAt],
    [format, round, scores, pending, seal, recent],
    last,
    [result, finishedAt, cancelled, ratingChanges, rematch],
    group,
  ]: Packed = JSON.parse(data);
  const seats: Occupant[] = [{ kind: 'player', id: first }];
  if (second !== null) seats.push({ kind: isBot ? 'bot' : 'player', id: second });
  const match: MatchRecord = {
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
    capacity: 2,
    seats,
    absences,
    state: { format, round, scores, pending, result },
    seal,
    last: last && {
      round: last[0],
      gestures: last[1],
      nets: group?.[3] ?? undefined,
      winner: last[2],
      reason: last[3],
      salt: last[4],
    },
    recent,
    cancelled,
    ratingChanges,
    rematch,
  };
  return group ? withGroup(match, group) : match;
}

function withGroup(match: MatchRecord, [capacity, later, out]: ReturnType<typeof packGroup>): MatchRecord {
  return sameVersion(match, {
    capacity,
    seats: [...match.seats, ...later.map((id): Occupant => ({ kind: 'player', id }))],
    state: { ...match.state, out },
  });
}
