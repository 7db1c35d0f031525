import { commitment } from '../../protocol/commitment.ts';
import type { Match, Round } from '../../protocol/types.ts';
import { ThrowdownError } from '../http/errors.ts';

export interface CheckedRound extends Round {
  /** Whether the house bot's gesture matched a commitment that was seen before its opponent had moved. */
  verified: boolean;
}

/** Checks that a house bot plays what it has committed to. */
export class Audit {
  /** By round: the index of the bot's seat, and its commitment. */
  readonly #commitments = new Map<number, { at: number; hash: string }>();

  constructor(private readonly matchId: string) {}

  /** Only a round's first commitment counts, so the server gains nothing by changing it. */
  noteCommitment({ seats, round }: Match): void {
    const at = seats.findIndex((seat) => seat.commitment !== null);
    const hash = seats[at]?.commitment;
    if (!hash || this.#commitments.has(round)) return;
    const hasOpponentMoved = seats[1 - at].moved;
    if (!hasOpponentMoved) this.#commitments.set(round, { at, hash });
  }

  check(round: Round): CheckedRound {
    const committed = this.#commitments.get(round.round);
    if (!committed) return { ...round, verified: false };
    const played = commitment(this.matchId, round.round, round.gestures[committed.at] ?? '', round.salt ?? '');
    if (played === committed.hash) return { ...round, verified: true };
    throw new ThrowdownError(
      'broken-commitment',
      `The house did not play what it committed to in round ${round.round}.`,
    );
  }
}
