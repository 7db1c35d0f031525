import type { FunctionComponent } from 'preact';
import type { CheckedRound, Match } from '../../client/index.ts';
import type { Display } from '../../core/display.ts';

type Part<Props = object> = FunctionComponent<{ match: Match } & Props>;

/** What the page shows differently in a match of two and in a group. */
export interface Parts {
  /** What an invite link shows to someone who has a seat in its match. */
  AlreadySeated: Part;
  Waiting: Part;
  Board: Part<{ emoji?: Display['emoji']; isOffline: boolean }>;
  History: Part<{ emoji?: Display['emoji']; rounds: readonly CheckedRound[] }>;
  /** What goes under the controls about the people in the match. */
  People: Part;
  /** Tells a player on another screen that it is their move. */
  Call: Part;
  /** The buttons under the result. */
  Next: Part;
  /** Whether the match has ended by the viewer's own resignation. */
  hasResigned(match: Match): boolean;
}
