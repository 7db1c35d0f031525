import type { Match } from '../../client/index.ts';

/** What the page says differently of a match of two and of a group. */
export interface Words {
  beforeResigning(match: Match): string;
  /** What will happen if the clock runs out with the match as it is. */
  stakes(match: Match): string;
  ending(match: Match): string;
  /** What else there is to say under the ending. It must not change once the match is over, or the buttons would move. */
  afterEnding(match: Match): string;
  /** Says which match a notice on another screen is about. */
  noticeLead(match: Match): string;
  listHeading(match: Match): string;
  /** How a match that has begun, and was not cancelled, stands for its player. */
  listState(match: Match): string;
  listProgress(match: Match): string;
}
