/** The letters of a code leave out 0, O, 1, I and L, which also rules out most ordinary words. */
const LETTER = '[2-9A-HJKMNP-Z]';
const IN_LINK = new RegExp(`join(?:/|%2F)(${LETTER}{8})(?![0-9A-Z])`, 'i');
/** The lookahead lets candidates overlap, as they do in "send ABCD 2345". */
const IN_TEXT = new RegExp(`(?:^|[^0-9A-Z])(?=(${LETTER}{4}[ -]?${LETTER}{4})(?![0-9A-Z]))`, 'gi');
const MOST_CHARACTERS = 2000;

/** An ordinary word is seldom in capitals, and has no digit. */
function likeness(candidate: string): number {
  const isInCapitals = candidate === candidate.toUpperCase();
  const isUnbroken = !/[ -]/.test(candidate);
  return 4 * Number(isInCapitals) + 2 * Number(/\d/.test(candidate)) + Number(isUnbroken);
}

/** Finds the invite code in a link or a message. If there is none to be seen, the server gets the text to judge. */
export function findInviteCode(pasted: string): string {
  const text = pasted.slice(0, MOST_CHARACTERS).normalize('NFKC');
  const inText = Array.from(text.matchAll(IN_TEXT), ([, candidate]) => candidate);
  const [likeliest = text.trim()] = inText.sort((a, b) => likeness(b) - likeness(a));
  return IN_LINK.exec(text)?.[1] ?? likeliest;
}

/** It allows for a slip, so that a mistyped code is refused in words. Only two screens' names are as long as a code. */
const SHORT_ADDRESS = /^#\/?(?!(?:player|design)\b)([0-9A-Z][0-9A-Z -]{5,9})\/?$/i;

/** The code in a fragment that someone has copied from a projector, such as "#abcd2345" or "#/ABCD-2345". */
export const codeInShortAddress = (fragment: string): string | undefined => SHORT_ADDRESS.exec(fragment)?.[1];
