// Changes the case of only those letters that had another case in Unicode 16. Otherwise a newer runtime would respell
// a name that an older one has stored or served, or take two of its gestures for one.
import { HAS_OTHER_CASE } from './unicode.ts';

const NEWER_LETTER = new RegExp(`((?![${HAS_OTHER_CASE}])\\p{Changes_When_Casemapped})`, 'u');

/** The text between newer letters is changed in whole stretches, because a Greek sigma depends on its neighbours. */
function exceptNewerLetters(text: string, change: (stretch: string) => string): string {
  if (!NEWER_LETTER.test(text)) return change(text);
  const pieces = text.split(NEWER_LETTER);
  return pieces.map((piece) => (NEWER_LETTER.test(piece) ? piece : change(piece))).join('');
}

export const lowerCase = (text: string): string => exceptNewerLetters(text, (stretch) => stretch.toLowerCase());

export const upperCase = (text: string): string => exceptNewerLetters(text, (stretch) => stretch.toUpperCase());
