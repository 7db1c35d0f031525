// What a match is played for.
import { InputError } from './names.ts';
import { badArgument } from './values.ts';

export const MAX_ROUNDS = 1000;
export const MAX_SEATS = 256;
/** How many seats a server's group has, unless it is told. */
export const USUAL_SEATS = 32;

/** Whom a group is looking for: the one who goes first, or the one who pays. */
export type Picks = 'winner' | 'loser';

/** Two seats play for points: under `firstTo` drawn rounds are replayed, and under `rounds` they count. A group picks. */
export type Format =
  | { firstTo: number; rounds?: undefined; pick?: undefined; seats?: undefined }
  | { rounds: number; firstTo?: undefined; pick?: undefined; seats?: undefined }
  | { pick: Picks; seats: number; firstTo?: undefined; rounds?: undefined };

/** A format, or a server's match, which has null for whatever it does not use. */
export interface FormatFields {
  firstTo?: number | null;
  rounds?: number | null;
  pick?: Picks | null;
}

/** A format in words, such as "first to 5". */
export function lengthOf({ firstTo, rounds, pick }: FormatFields): string {
  if (pick) return `pick a ${pick}`;
  return firstTo ? `first to ${firstTo}` : `${rounds} round${rounds === 1 ? '' : 's'}`;
}

/** Gives a new object, so that the caller's cannot change a match later or carry other keys into its views. */
export function checkedFormat(format: Format | undefined): Format {
  const firstTo = format?.firstTo ?? null;
  const rounds = format?.rounds ?? null;
  if (format?.pick != null) {
    if (firstTo !== null || rounds !== null)
      throw new InputError('A group has pick and seats, and no firstTo or rounds.');
    return checkedGroup(format.pick, format.seats);
  }
  if (isBetween(firstTo, 1, MAX_ROUNDS) && rounds === null) return { firstTo };
  if (isBetween(rounds, 1, MAX_ROUNDS) && firstTo === null) return { rounds };
  throw new InputError(`Give either firstTo or rounds, as a whole number from 1 to ${MAX_ROUNDS}.`);
}

function checkedGroup(pick: Picks, seats: number): Format {
  if (pick !== 'winner' && pick !== 'loser') throw badArgument('A pick', '"winner" or "loser"', pick);
  if (!isBetween(seats, 2, MAX_SEATS))
    throw badArgument("A group's seats", `a whole number from 2 to ${MAX_SEATS}`, seats);
  return { pick, seats };
}

const isBetween = (count: number | null, least: number, most: number): count is number =>
  count !== null && Number.isInteger(count) && count >= least && count <= most;
