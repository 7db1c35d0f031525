import { ThrowdownError } from '../../client/index.ts';
import { refusalOf } from '../../client/words.ts';

/** A refusal that the page makes by itself, with a message that is fit for the player. */
export class PageRefusal extends Error {}

const UNEXPECTED = 'Something went wrong. Reloading the page may help.';

/** For these codes, the server's own text is written for programmers. */
const FOR_PLAYERS: Record<string, string> = {
  offline: 'The server did not answer, so please try again.',
  unavailable: 'The server is having trouble, so please try again in a moment.',
  unauthorized: 'This browser has been signed out.',
  'already-moved': 'You had already made another move in that round.',
  'already-out': 'That round was decided without you.',
  'too-few-players': 'It takes at least two players to start.',
  'wrong-round': 'That round is not open.',
  'too-large': 'That is too long.',
  'invalid-request': UNEXPECTED,
  closed: UNEXPECTED,
  internal: UNEXPECTED,
};

export function inWords(error: unknown): string {
  if (error instanceof PageRefusal) return error.message;
  if (!(error instanceof ThrowdownError)) return UNEXPECTED;
  const isAboutName = error.code === 'invalid-request' && error.message.startsWith('name:');
  if (isAboutName) return 'A name must hold something visible, such as a letter, in 32 ordinary characters or fewer.';
  return FOR_PLAYERS[error.code] ?? refusalOf(error);
}
