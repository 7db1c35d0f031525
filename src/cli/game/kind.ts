import type { Client, Match } from '../../client/index.ts';
import type { Rules } from '../../core/rules.ts';
import type { CommandWord } from './entry.ts';
import type { Listener, Narrator } from './narrator.ts';
import type { OnlineOptions } from './online-options.ts';

/** What the terminal does differently in a match of two and in a group. */
export interface Kind {
  noun: string;
  commands: CommandWord[];
  narrator(rules: Rules, listener: Listener): Narrator;
  /** Whether someone who gives these options wants to go back to this unfinished match. */
  fits(match: Match, options: OnlineOptions): boolean;
  isOverForPlayer(match: Match): boolean;
  /** Looks at the match that an invite code has led to, and throws if it is not to be played. */
  afterJoining?(match: Match): void;
  /** This and `afterPlay` tell of the wait for other people, where the narrator does not. */
  beforePlay?(match: Match): void;
  afterPlay?(client: Client, match: Match, isInvite: boolean): Promise<void>;
}
