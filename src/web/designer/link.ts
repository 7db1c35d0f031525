// A design as text for a link's fragment: a version, a checksum, and JSON in base64url. Nothing is compressed, so a
// link can hold no more than its own length.
import { PageRefusal } from '../words/problems.ts';
import { type Design, isDesign, winBetween } from './design.ts';
import { read } from './reading.ts';

const VERSION = '1';
const CHECKSUM_LENGTH = 4;
/** The largest design that the reader takes needs about 65,000. */
const MOST_CHARACTERS = 70_000;

const TOO_LONG = 'This link is too long to hold a design.';
const BROKEN = 'This link is broken: part of it may have been cut off. Ask for it again.';

/** `results` has a letter for each pair, in the order of `pairsAmong`. The verbs of decided pairs are in that order too. */
type Packed = [name: string, description: string, names: string[], emoji: string[], results: string, verbs: string[]];

const pairsAmong = (gestures: unknown[]): [number, number][] =>
  gestures.flatMap((_, a) => gestures.slice(0, a).map((_, b): [number, number] => [a, b]));

function pack(design: Design): Packed {
  const { name, description, gestures } = design;
  const pairs = pairsAmong(gestures).map(([a, b]) => ({ a, win: winBetween(design, a, b) }));
  const results = pairs.map(({ a, win }) => (win ? (win.winner === a ? 'w' : 'l') : 'd')).join('');
  const verbs = pairs.flatMap(({ win }) => (win ? [win.verb] : []));
  const [names, emoji] = [gestures.map(({ name }) => name), gestures.map(({ emoji }) => emoji)];
  return [name, description, names, withoutEmptyEnd(emoji), results, withoutEmptyEnd(verbs)];
}

const withoutEmptyEnd = (texts: string[]): string[] => texts.slice(0, texts.findLastIndex(Boolean) + 1);

/** What it is given may be anything, so it may throw, and what it gives has yet to be checked. */
function unpack([name, description, names, emoji, results, verbs]: Packed): unknown {
  const pairCount = (names.length * (names.length - 1)) / 2;
  if (typeof results !== 'string' || !/^[wld]*$/.test(results) || results.length !== pairCount) return undefined;
  const wins = pairsAmong(names)
    .map(([a, b], at) => ({ w: { winner: a, loser: b }, l: { winner: b, loser: a } })[results[at]])
    .filter((pair) => pair !== undefined)
    .map((pair, at) => ({ ...pair, verb: verbs[at] ?? '' }));
  return { name, description, gestures: names.map((name, at) => ({ name, emoji: emoji[at] ?? '' })), wins };
}

/** It catches a slip in copying, which could otherwise give another game. */
function checksumOf(text: string): string {
  const PRIME = 1_679_609;
  const sum = [...text].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % PRIME, 1);
  return sum.toString(36).padStart(CHECKSUM_LENGTH, '0');
}

export function seal(json: string): string {
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte));
  const body = btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return VERSION + checksumOf(body) + body;
}

function unseal(text: string): string {
  const body = text.slice(VERSION.length + CHECKSUM_LENGTH);
  if (text !== VERSION + checksumOf(body) + body) throw new PageRefusal(BROKEN);
  const bytes = atob(body.replaceAll('-', '+').replaceAll('_', '/'));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

export const toLink = (design: Design): string => seal(JSON.stringify(pack(design)));

/** Throws a `PageRefusal` unless the link holds a game that the reader takes. */
export function fromLink(text: string): Design {
  if (text.length > MOST_CHARACTERS) throw new PageRefusal(TOO_LONG);
  let design: unknown;
  try {
    design = unpack(JSON.parse(unseal(text)));
  } catch {
    throw new PageRefusal(BROKEN);
  }
  if (!isDesign(design) || read(design).obstacle) throw new PageRefusal(BROKEN);
  return design;
}
