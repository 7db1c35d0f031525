// A record as it lies in its row. Every move rewrites that, so it is an array: half the bytes, and half the time.
//
// The order is the data format. A new field goes last in its part, with a default in `decode` for the rows that lack it,
// and then no row has to be migrated.
import type { Complete } from '../../core/complete.ts';
import type { MatchState } from '../../core/match.ts';
import { type GroupPart, type MatchRecord, NO_GROUP_PART, type Occupant, type SaltedRound } from './record.ts';

/** Only a group has this part. Its first two seats are where a match of two has them. */
function packGroup({ capacity, seats, state, last, group }: MatchRecord) {
  const laterSeats = seats.slice(2).map(({ id }) => id);
  return [
    capacity,
    laterSeats,
    state.out,
    last?.nets ?? null,
    state.outBy ?? null,
    group satisfies Complete<GroupPart>,
  ] as const;
}

/** What a match of two has in its place. */
const NO_GROUP: ReturnType<typeof packGroup> = [2, [], undefined, null, null, NO_GROUP_PART];

function packRound({ round, gestures, winner, reason, salt }: SaltedRound) {
  return [round, gestures, winner, reason, salt] as const;
}

/** The last two fields are left off while they have their defaults, so that a move does not write them. */
function packEnding({ state, finishedAt, cancelled, ratingChanges, rematch, evicted, finishOrder }: MatchRecord) {
  const ending = [state.result, finishedAt, cancelled, ratingChanges, rematch] as const;
  return evicted || finishOrder > 0 ? ([...ending, evicted, finishOrder] as const) : ending;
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
      match.ownRules,
    ],
    [
      match.version,
      match.status,
      seats[0].id,
      seats[1]?.id ?? null,
      seats[1]?.kind === 'bot',
      match.absences,
      match.startedAt,
      match.ownerCameLate,
    ],
    [match.deadline, match.allowedMs, match.wasExtended, match.checkAt],
    [state.format, state.round, state.scores, state.pending, match.seal, match.recent],
    last && packRound(last),
    packEnding(match),
  ] as const;
}

type Packed = [...ReturnType<typeof pack>, ReturnType<typeof packGroup>?];

export function encode(match: MatchRecord): string {
  return JSON.stringify(match.state.out ? [...pack(match), packGroup(match)] : pack(match));
}

export function decode(data: string): Complete<MatchRecord> {
  const [
    [id, createdAt, origin, request, rules, rulesId, moveSeconds, rated, ownRules = false],
    [version, status, first, second, isBot, absences, startedAt = null, ownerCameLate = false],
    [deadline, allowedMs, wasExtended, checkAt],
    [format, round, scores, pending, seal, recent],
    last,
    [result, finishedAt, cancelled, ratingChanges, rematch, evicted = false, finishOrder = 0],
    [capacity, laterSeats, out, nets, outBy = null, group = NO_GROUP_PART] = NO_GROUP,
  ]: Packed = JSON.parse(data);
  const seats = [occupant(first)];
  if (second !== null) seats.push(occupant(second, isBot));
  for (const id of laterSeats) seats.push(occupant(id));
  return {
    id,
    version,
    status,
    origin,
    request,
    createdAt,
    startedAt,
    finishedAt,
    finishOrder,
    deadline,
    allowedMs,
    wasExtended,
    checkAt,
    rules,
    rulesId,
    ownRules,
    moveSeconds,
    rated,
    capacity,
    seats,
    absences,
    ownerCameLate,
    state: { format, round, scores, pending, out, outBy: outBy ?? undefined, result } satisfies Complete<MatchState>,
    seal,
    last: last && unpackRound(last, nets),
    recent,
    cancelled,
    evicted,
    ratingChanges,
    rematch,
    group,
  };
}

function unpackRound(
  [round, gestures, winner, reason, salt]: ReturnType<typeof packRound>,
  nets: SaltedRound['nets'] | null,
): Complete<SaltedRound> {
  return { round, gestures, nets: nets ?? undefined, winner, reason, salt };
}

const occupant = (id: string, isBot = false): Complete<Occupant> => ({ kind: isBot ? 'bot' : 'player', id });
