import { commitment } from '../protocol/commitment.ts';
import type { Match, Round } from '../protocol/types.ts';
import { ThrowdownError } from './errors.ts';

export interface CheckedRound extends Round {
  /** Whether the house bot's gesture matched a commitment that was seen before its opponent had moved. */
  verified: boolean;
}

/** Holds a house bot to its commitments. */
export class Audit {
  readonly #held = new Map<number, { seat: number; hash: string }>();

  constructor(private readonly matchId: string) {}

  /** Only a round's first commitment counts, so the server gains nothing by changing it. */
  note({ seats, round }: Match): void {
    const seat = seats.findIndex((seat) => seat.commitment !== null);
    if (seat < 0 || seats[1 - seat].moved || this.#held.has(round)) return;
    this.#held.set(round, { seat, hash: seats[seat].commitment ?? '' });
  }

  check(round: Round): CheckedRound {
    const held = this.#held.get(round.round);
    if (held && held.hash !== commitment(this.matchId, round.round, round.gestures[held.seat], round.salt ?? '')) {
      throw new ThrowdownError(
        'broken-commitment',
        `The house did not play what it committed to in round ${round.round}.`,
      );
    }
    return { ...round, verified: held !== undefined };
  }
}
