// What the reader of rule files makes of a design. Its checks are put to each field, so that a fault has a place.
import { checkText, MAX_NAME } from '../../core/check.ts';
import { checkDisplay } from '../../core/check-display.ts';
import { type Fault, RulesError } from '../../core/faults.ts';
import { keyOf, quote, tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { MAX_VERB, markWholeSentence } from '../../core/verbs.ts';
import { OWN_NAME, readOwn } from '../../rulefile/read.ts';
import { verbOf } from '../../rulefile/results.ts';
import { type Design, type Gesture, spareName, type Win } from './design.ts';
import { fileOf } from './file.ts';

export type Field = 'name' | 'description' | `name ${number}` | `emoji ${number}` | `verb ${number} ${number}`;

export interface Reading {
  faults: Map<Field, string>;
  /** The design with a stand-in for each text at fault, so that a half-typed name does not take the analysis away. */
  mended: Design;
  /** The mended design as the reader has it. It takes two gestures. */
  rules?: Rules;
  /** Why the design cannot yet be played, saved or shared. */
  obstacle?: string;
}

export const verbField = ({ winner, loser }: Win): Field => `verb ${winner} ${loser}`;

export function read(design: Design): Reading {
  const faults = new Map<Field, string>();
  const mended = mend(design, faults);
  if (design.gestures.length < 2) return { faults, mended, obstacle: 'A game needs at least two gestures.' };
  const [first] = faults;
  const obstacle = first && `First mend ${describeField(first[0], mended)}. ${first[1]}`;
  try {
    return { faults, mended, obstacle, rules: readOwn(JSON.stringify(fileOf(mended))) };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { faults, mended, obstacle: error.sentences[0] };
  }
}

type Check = (text: string, found: Fault[]) => void;

function mend(design: Design, faults: Map<Field, string>): Design {
  /** The text if it passes, and otherwise nothing. */
  function sound(field: Field, text: string, check: Check): string {
    const found: Fault[] = [];
    if (text.includes('\ufffd')) found.push({ message: 'this holds a damaged character, \ufffd' });
    check(text, found);
    if (found.length > 0) faults.set(field, new RulesError(OWN_NAME, found).sentences[0]);
    return found.length > 0 ? '' : text;
  }
  const ifGiven: typeof sound = (field, text, check) => text.trim() && sound(field, text.trim(), check);

  const names: string[] = [];
  for (const [at, { name }] of design.gestures.entries())
    names.push(tidy(sound(`name ${at}`, name, checkGestureName(names))) || spareName(design, at));
  const gestures: Gesture[] = [];
  for (const [at, { emoji }] of design.gestures.entries())
    gestures.push({ name: names[at], emoji: ifGiven(`emoji ${at}`, emoji, checkEmoji(gestures, names)) });
  const wins = design.wins.map((win) => ({
    ...win,
    verb: ifGiven(verbField(win), win.verb, checkVerb(names[win.winner], names[win.loser])),
  }));
  const name = ifGiven('name', design.name, (text, found) => checkText({ text }, 'name', MAX_NAME, found));
  const description = ifGiven('description', design.description, (text, found) => {
    checkDisplay({ description: { text } }, [], found);
  });
  return { name, description, gestures, wins };
}

const checkGestureName =
  (earlier: string[]): Check =>
  (text, found) => {
    if (keyOf(text) === '') found.push({ message: 'give this gesture a name' });
    checkText({ text }, 'name', MAX_NAME, found);
    const twin = earlier.find((name) => keyOf(name) === keyOf(text));
    if (twin) found.push({ message: `another gesture is already called ${quote(twin)}` });
  };

/** It is for the gesture that comes next after `earlier`. */
const checkEmoji =
  (earlier: Gesture[], names: string[]): Check =>
  (text, found) => {
    const given = [...earlier.filter(({ emoji }) => emoji), { name: names[earlier.length], emoji: text }];
    const emoji = given.map(({ name, emoji }) => ({ gesture: { text: name }, emoji: { text: emoji } }));
    checkDisplay({ emoji }, names, found);
  };

const checkVerb =
  (winner: string, loser: string): Check =>
  (text, found) => {
    const verb = verbOf(text);
    if (verb === undefined) found.push({ message: `${quote(text)} reads as a result; use a verb, such as "crushes"` });
    else checkText({ text: markWholeSentence(verb, winner, loser) }, 'verb', MAX_VERB, found);
  };

function describeField(field: Field, { gestures }: Design): string {
  const [kind, first, second] = field.split(' ');
  const nameAt = (at: string) => gestures[Number(at)].name;
  if (kind === 'verb') return `the verb for ${nameAt(first)} against ${nameAt(second)}`;
  if (kind === 'emoji') return `the emoji of ${nameAt(first)}`;
  return first ? `the name of gesture ${Number(first) + 1}` : `the game’s ${kind}`;
}

/** The server refuses the name of a rule set that it offers, so that nobody can pass their own off as that. */
export function nameClash(name: string, offered: readonly string[]): string | undefined {
  const twin = tidy(name) !== OWN_NAME && offered.find((other) => keyOf(other) === keyOf(name));
  return twin ? `This server has a rule set called ${quote(twin)}. Give yours another name.` : undefined;
}
