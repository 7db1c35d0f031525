import { checkDisplay } from './check-display.ts';
import { type Claim, type Draft, isFarTooLong, MAX_GESTURES, type Mention, TOO_FEW, tooMany } from './draft.ts';
import { type Fault, type Finding, RulesError } from './faults.ts';
import { describeUnknown, isPrintable, keyOf, nearest, quote, tidy } from './names.ts';
import { otherReadings } from './readings.ts';
import { Rules } from './rules.ts';
import { MAX_VERB, markWholeSentence } from './verbs.ts';

export const MAX_NAME = 48;

interface Gesture {
  name: string;
  line?: number;
  /** Whether it has an entry of its own or is inherited, rather than only being named in another's entry. */
  declared: boolean;
  pairs: Map<Gesture, Ruling>;
}

interface Ruling {
  winner: Gesture | null;
  verb: string;
  line?: number;
  inherited: boolean;
}

/** Turns a draft into rules, or throws a `RulesError` with all its faults. */
export function checkRules(draft: Draft): Rules {
  // The draft is first taken as it is written, so that an emoji can still be a gesture of its own.
  let best = attempt(draft);
  if (best instanceof Rules) return best;
  for (const reading of otherReadings(draft)) {
    const result = attempt(reading);
    if (result instanceof Rules) return result;
    if (result.faults.length < best.faults.length) best = result;
  }
  throw best;
}

function attempt(draft: Draft): Rules | RulesError {
  const faults = [...draft.faults];
  checkText(draft.name, 'name', MAX_NAME, faults);
  const gestures = collectGestures(draft, faults);
  const all = [...gestures.values()];
  const most = draft.mostGestures ?? MAX_GESTURES;
  if (all.length > most) return new RulesError(draft.source, [tooMany(all[most].line, most)]);
  // Pairs go missing when part of a file could not be read; naming them would bury the cause.
  const readWhole = faults.length === 0;

  for (const claim of inheritedClaims(draft.base)) record(claim, true, gestures, faults);
  // A name that is too long has its fault already, and is slow to compare again for each of its pairs.
  const isWorthRecording = ({ first }: Claim) => readWhole || !isFarTooLong(first.text);
  for (const claim of draft.claims.filter(isWorthRecording)) record(claim, false, gestures, faults);
  if (readWhole && all.length < 2) faults.push({ line: 1, message: TOO_FEW });
  if (readWhole) findGaps(all, draft, faults);
  const names = all.map(({ name }) => name);
  const display = checkDisplay(readWhole ? draft : { description: draft.description }, names, faults);
  if (faults.length > 0) return new RulesError(draft.source, faults);

  const wins = all.flatMap((gesture) =>
    all.flatMap((other) => {
      const ruling = gesture.pairs.get(other);
      return ruling?.winner === gesture ? [{ winner: gesture.name, loser: other.name, verb: ruling.verb }] : [];
    }),
  );
  return new Rules(tidy(draft.name.text), names, wins, display);
}

export function checkText({ text, line }: Mention, kind: string, most: number, faults: Fault[]): void {
  const clean = tidy(text);
  if (keyOf(text) === '') faults.push({ line, message: `a ${kind} is empty` });
  else if (!isPrintable(clean)) faults.push({ line, message: `the ${kind} ${quote(text)} has a control character` });
  else if ([...clean].length > most) {
    faults.push({ line, message: `the ${kind} ${quote(text)} is longer than ${most} characters` });
  }
}

/** The gestures by key: as listed, or else in order of first mention. */
function collectGestures(
  { base, listed, entries, claims, mostGestures = MAX_GESTURES }: Draft,
  faults: Fault[],
): Map<string, Gesture> {
  const inherited = base?.gestures.map((text): Mention => ({ text })) ?? [];
  const claimed = claims.flatMap(({ first, second }) => [first, second]);
  const mentions = [...new Set([...claimed, ...entries])].sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
  const gestures = new Map<string, Gesture>();
  for (const mention of listed ?? [...inherited, ...mentions]) {
    const key = keyOf(mention.text);
    if (gestures.has(key)) continue;
    checkText(mention, 'name', MAX_NAME, faults);
    gestures.set(key, { name: tidy(mention.text), line: mention.line, declared: false, pairs: new Map() });
    if (gestures.size > mostGestures) return gestures;
  }

  for (const list of [listed ?? [], entries]) {
    const seen = new Set<string>();
    for (const { text, line } of list) {
      if (seen.has(keyOf(text))) faults.push({ line, message: `${quote(tidy(text))} is repeated` });
      seen.add(keyOf(text));
    }
  }
  for (const { text } of [...inherited, ...entries]) {
    const gesture = gestures.get(keyOf(text));
    if (gesture) gesture.declared = true;
  }
  const names = [...gestures.values()].map(({ name }) => name);
  const strangers = new Map(mentions.toReversed().map((mention) => [keyOf(mention.text), mention]));
  for (const [key, { text, line }] of [...strangers].reverse()) {
    if (gestures.has(key)) continue;
    // Only the first twenty faults are shown, so the rest are spared the search for a near name.
    faults.push({ line, message: describeUnknown('gesture', text, faults.length < 20 ? names : []) });
  }
  for (const { text } of inherited.filter(({ text }) => !gestures.has(keyOf(text)))) {
    faults.push({ line: listed?.at(0)?.line, message: `"gestures" leaves out ${text}, which ${base?.name} has` });
  }
  return gestures;
}

function inheritedClaims(base?: Rules): Claim[] {
  if (!base) return [];
  const claim = (first: string, second: string, verb: string | null) => ({
    first: { text: first },
    second: { text: second },
    verb,
  });
  return [
    ...base.wins.map(({ winner, loser, verb }) => claim(winner, loser, verb)),
    ...base.toJSON().draws.map(([a, b]) => claim(a, b, null)),
  ];
}

function record(claim: Claim, inherited: boolean, gestures: Map<string, Gesture>, faults: Finding[]): void {
  const [a, b] = [gestures.get(keyOf(claim.first.text)), gestures.get(keyOf(claim.second.text))];
  if (!a || !b) return;
  const { line } = claim.second;
  const verb = markWholeSentence(claim.verb?.trim() ?? '', a.name, b.name);
  const ruling = { winner: claim.verb === null ? null : a, verb, line, inherited };
  if (ruling.winner) checkText({ text: verb, line }, 'verb', MAX_VERB, faults);

  const earlier = a.pairs.get(b);
  if (a === b) {
    const message = ruling.winner ? 'cannot beat itself' : 'always draws with itself; a draw names two gestures';
    faults.push({ line, message: `${a.name} ${message}`, cause: message });
  } else if (!earlier || earlier.inherited) {
    a.pairs.set(b, ruling);
    b.pairs.set(a, ruling);
  } else if (earlier.winner !== ruling.winner) {
    const clash = earlier.winner && ruling.winner ? 'each beat the other' : 'have both a winner and a draw';
    const where = earlier.line && earlier.line !== line ? ` (see also line ${earlier.line})` : '';
    faults.push({ line, message: `${b.name} and ${a.name} ${clash}${where}` });
  }
}

/** Reports undecided pairs. A typo leaves a whole row of them, so it is reported once, in their place. */
function findGaps(all: Gesture[], { listed, base }: Draft, faults: Fault[]): void {
  const standing = ({ pairs, declared }: Gesture) => 2 * pairs.size + Number(declared);
  const typos = new Map<Gesture, Gesture>();
  for (const suspect of listed ? [] : all) {
    if (suspect.pairs.size > all.length / 2 || base?.find(suspect.name) !== undefined) continue;
    const rivals = all.filter((other) => standing(other) > standing(suspect) && !other.pairs.has(suspect));
    const name = nearest(
      suspect.name,
      rivals.map((rival) => rival.name),
    );
    const meant = rivals.find((rival) => rival.name === name);
    if (!meant) continue;
    typos.set(suspect, meant);
    faults.push({ line: suspect.line, message: `Unknown gesture ${quote(suspect.name)}. Did you mean "${name}"?` });
  }
  for (const [typo, meant] of typos) {
    for (const [other, ruling] of typo.pairs) meant.pairs.set(typos.get(other) ?? other, ruling);
  }
  const real = all.filter((gesture) => !typos.has(gesture));
  for (const [at, b] of real.entries()) {
    for (const a of real.slice(0, at).filter((a) => !a.pairs.has(b) && !b.pairs.has(a))) {
      const message = `${b.name} against ${a.name} is not decided: give it a winner, or declare a draw`;
      faults.push({ line: b.line ?? a.line, message });
    }
  }
}
