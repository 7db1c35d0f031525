import type { Match, Round } from '../../client/index.ts';
import type { CommandWord } from './entry.ts';
import type { Leaving, Question } from './question.ts';
import type { Standing } from './status.ts';

/** Where a narrator's lines go. */
export interface Listener {
  /** A prompt shows what is true for now, so such things need saying only where there is none. */
  readonly hasMenu: boolean;
  say(text: string): void;
}

/** Puts an online match into words. A match of two and a group are played in the same way, and told differently. */
export interface Narrator {
  /** Says what has changed since the last call. `rounds` holds those that are known so far, oldest first. */
  tell(match: Match, rounds: readonly Round[]): void;
  /** The lines at the head of the prompt. */
  status(standing: Standing): string[];
  /** The commands, besides quitting, that the prompt suggests. */
  offers(match: Match): CommandWord[];
  /** What to ask before this command is obeyed, or undefined if little would be lost by it. */
  question(match: Match, command: Leaving): Question | undefined;
  /** What a pipe is told when its move is stored and the round is still open. */
  readonly afterMove: string;
  /** The last words, whether the match has ended or the player has stopped. */
  close(match: Match): void;
}

export const STILL_RUNNING = 'The clock keeps running. Run this again to resume the match.';
