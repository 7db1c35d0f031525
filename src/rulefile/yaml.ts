// Reads the keys of a YAML or JSON file in the full form.
import { BUILT_IN, builtIn } from '../core/built-in.ts';
import { addCycle, type Draft, MAX_GESTURES, type Mention, tooMany } from '../core/draft.ts';
import type { Finding } from '../core/faults.ts';
import { describeUnknown, keyOf, nearest, quote, tidy } from '../core/names.ts';
import { verbOf } from './results.ts';
import { type Entry, isEmpty, namesIn, type Value } from './tree.ts';

const MAIN_KEYS = ['beats', 'cycle', 'extends'];
const RULE_KEYS = ['name', ...MAIN_KEYS, 'gestures', 'eachBeats', 'draws'];
const KEYS = [...RULE_KEYS, 'emoji', 'description'];
export const BEATS =
  'each gesture with those that it beats, as in {"beats": {"rock": ["scissors"], "paper": ["rock"], "scissors": ["paper"]}}';

const keyAmong = (keys: readonly string[], { text }: Mention) => keys.find((key) => keyOf(key) === keyOf(text));

export const hasMainKey = ({ entries }: Value): boolean => entries.some(({ key }) => keyAmong(MAIN_KEYS, key));

/** Whether the top of a file is meant as keys, even if its main key is missing or misspelt, and not as gestures. */
export function isFullForm(root: Value): boolean {
  const beaten = new Set(root.entries.flatMap(({ value }) => namesIn(value)).map(({ text }) => keyOf(text)));
  // A gesture may be called "name" or "draws" too, but then something beats it.
  const unbeaten = root.entries.filter(({ key }) => !beaten.has(keyOf(key.text)));
  // An unbeaten gesture called "description" would have to name all the others, which takes a list.
  const isKey = ({ key, value }: Entry) =>
    keyAmong(RULE_KEYS, key) || (keyAmong(KEYS, key) && value.kind === 'text' && !value.text.includes(','));
  const isMisspelt = root.entries.length === 1 && nearest(root.entries[0].key.text, MAIN_KEYS, 1) !== undefined;
  return hasMainKey(root) || unbeaten.some(isKey) || isMisspelt;
}

export function readKeys(root: Value, draft: Draft, { keepName = false } = {}): void {
  const fault = ({ line }: Mention, message: string) => draft.faults.push({ line, message });
  const given: Partial<Record<string, Value>> = {};
  const strangers: Entry[] = [];
  for (const { key, value } of root.entries) {
    const known = keyAmong(KEYS, key);
    if (known === 'description' || (known === 'name' && !keepName)) noteComment(key, value, draft);
    if (known && !isEmpty(value)) given[known] = value;
    if (known) continue;
    if (nearest(key.text, KEYS)) fault(key, describeUnknown('key', key.text, KEYS));
    else strangers.push({ key, value });
  }
  if (strangers.length > 0) fault(strangers[0].key, describeStrangers(strangers));
  const text = (key: string) => expect(given[key], 'text', `text after "${key}"`, draft);

  if (!keepName) draft.name = text('name') ?? draft.name;
  draft.description = text('description');
  const base = text('extends');
  const baseName = base && keyAmong(BUILT_IN, base);
  if (baseName) draft.base = builtIn(baseName);
  else if (base) fault(base, describeUnknown('built-in rule set', base.text, BUILT_IN));
  if (given.gestures) draft.listed = readNames(given.gestures, `a list of names, and then ${BEATS}`, draft);

  const direction = tidy(text('eachBeats')?.text ?? '');
  if (!given.cycle) {
    if (given.eachBeats) fault(given.eachBeats, '"eachBeats" goes with "cycle"');
    if (given.beats) readBeats(given.beats, draft);
  } else if (given.beats) {
    fault(given.cycle, 'give "cycle" or "beats", not both');
  } else if (direction === 'next' || direction === 'previous') {
    const cycle = readNames(given.cycle, 'a list of gestures', draft);
    if (cycle) addCycle(draft, cycle, direction);
  } else {
    const message = 'a cycle needs "eachBeats: previous" or "eachBeats: next": published lists run both ways';
    fault(given.eachBeats ?? given.cycle, message);
  }

  const pairs = 'pairs of gestures after "draws", as in [[paper, dynamite]]';
  for (const pair of expect(given.draws, 'list', pairs, draft)?.items ?? []) {
    const isPair = pair.items.length === 2 && pair.items.every(({ kind }) => kind === 'text');
    if (isPair) draft.claims.push({ first: pair.items[0], second: pair.items[1], verb: null });
    else draft.faults.push(expected(pairs, pair));
  }
  const pictures = 'each gesture with its emoji under "emoji", as in {"dynamite": "🧨"}';
  draft.emoji = expect(given.emoji, 'map', pictures, draft)
    ?.entries.filter(({ value }) => expect(value, 'text', pictures, draft))
    .map(({ key, value }) => ({ gesture: key, emoji: value }));
}

/** Keys that are nothing like a rule file's have one cause: they are a program's settings, or winners out of place. */
function describeStrangers(strangers: Entry[]): string {
  const [first, ...others] = strangers.map(({ key }) => key.text);
  const shown = others.slice(0, 10).map(quote).join(', ') + (others.length > 10 ? ', and more' : '');
  const also = others.length > 0 ? ` Also unknown: ${shown}.` : '';
  const hint = strangers.every(({ value }) => value.kind === 'text') ? '' : ' Winners go indented under "beats".';
  return describeUnknown('key', first, KEYS) + also + hint;
}

/** Notes text that YAML has cut short at a #, unless what follows is set off in the way that comments are. */
function noteComment(key: Value, { text, comment = '', line }: Value, draft: Draft): void {
  const isProse = keyOf(key.text) === 'DESCRIPTION';
  const mayBeText = /^\s*#( ?\d|[^\s#])/.test(comment) || (isProse && comment.startsWith(' #'));
  if (!mayBeText) return;
  const mended = `${key.written}: ${JSON.stringify((text + comment).trim().slice(0, 300))}`;
  const message = `YAML takes ${quote(comment.trim())} for a comment; to keep it, quote the text, as in \`${mended}\``;
  draft.notes.push({ line, message });
}

export function readBeats(map: Value, draft: Draft): void {
  for (const { key: first, value } of expect(map, 'map', BEATS, draft)?.entries ?? []) {
    draft.entries.push(first);
    for (const { key: second, value: written } of value.entries) {
      if (written.kind !== 'text') {
        const what = `a verb, such as "crushes", after ${quote(second.text)}; the shape is ${BEATS}`;
        draft.faults.push({ ...expected(what, written), cause: 'not a verb' });
      }
      noteComment(second, written, draft);
      const verb = verbOf(isEmpty(written) ? '' : written.text);
      // {"rock": {"paper": "lose"}} is a table of results, and as a verb would mean the opposite.
      const message = `${quote(written.text)} is not a win: list only what ${quote(first.text)} beats`;
      if (verb === undefined) draft.faults.push({ line: written.line, message, cause: 'not a win' });
      else draft.claims.push({ first, second, verb });
    }
    if (value.kind === 'map') continue;
    for (const second of readNames(value, BEATS, draft) ?? []) draft.claims.push({ first, second, verb: 'beats' });
  }
}

function readNames(value: Value, what: string, draft: Draft): Mention[] | undefined {
  const names = namesIn(value);
  const holdsOnlyNames = value.kind === 'text' || (value.kind === 'list' && names.every(({ text }) => text));
  if (names.length > MAX_GESTURES) draft.faults.push(tooMany(value.line));
  else if (holdsOnlyNames) return names;
  else draft.faults.push(expected(what, value));
  return undefined;
}

/** The value, if it is of this kind. One of another kind is a fault. */
function expect(value: Value | undefined, kind: Value['kind'], what: string, draft: Draft): Value | undefined {
  if (!value || value.kind === kind) return value;
  draft.faults.push(expected(what, value));
  return undefined;
}

const expected = (what: string, { line }: Value): Finding => ({ line, message: `expected ${what}`, cause: what });
