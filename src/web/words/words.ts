import type { Match } from '../../client/index.ts';

/** What the page says differently of a match of two and of a group. */
export interface Words {
  joinButton: string;
  rematchButton: string;
  beforeJoining(match: Match): string;
  beforeResigning(match: Match): string;
  /** What will happen if the clock runs out with the match as it is. */
  stakes(match: Match): string;
  /** How a finished match has ended. `invitee` is the name of the player that the viewer had offered it to. */
  ending(match: Match, invitee?: string): string;
  /** What else there is to say under the ending. */
  afterEnding(match: Match): string;
  /** Says which match a notice on another screen is about. */
  noticeLead(match: Match): string;
  listHeading(match: Match): string;
  /** How a match that has begun, and was not cancelled, stands for its player. */
  listState(match: Match): string;
  listProgress(match: Match): string;
}
