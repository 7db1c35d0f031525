// Parses YAML or JSON into texts, lists and maps that know their lines.
import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, type YAMLError } from 'yaml';
import { type Draft, MAX_GESTURES, type Mention, tooMany } from '../core/draft.ts';
import { keyOf, quote } from '../core/names.ts';
import { refusal } from './text.ts';

export interface Value extends Mention {
  kind: 'text' | 'list' | 'map' | 'broken';
  /** The value as it stands in the file, with any quotation marks or brackets. */
  written: string;
  items: Value[];
  entries: Entry[];
}

export type Entry = { key: Value; value: Value };

/** This is more punctuation than the 32,385 pairs of the largest game need, however they are written. */
const MOST_MARKS = 200_000;
const MOST_LINES = 300_000;
/** A rule file is four levels deep. The parser recurses, and running it out of stack can end the whole process. */
const MOST_LEVELS = 32;
// The failsafe schema keeps `null` and `1` as names. The parser's own check for repeated keys is quadratic.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false };

export function parseTree(text: string, { source, faults }: Draft): Value {
  const excess = excessIn(text);
  if (excess) throw refusal(source, excess);
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, { ...OPTIONS, lineCounter });
  // One slip derails the parser, so only one error is shown. A tab is the cause of any others.
  const error = errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? errors.at(0);
  if (error) throw refusal(source, explain(error, text), lineCounter.linePos(error.pos[0]).line);

  // An alias shares what its anchor holds, so aliases cannot multiply the work.
  const anchors = new Map<string, Value>();
  function convert(node: unknown): Value {
    const [offset, end] = (isNode(node) && node.range) || [0, 0];
    const place = { offset, line: lineCounter.linePos(offset).line };
    const value: Value = { kind: 'text', text: '', written: text.slice(offset, end), items: [], entries: [], ...place };
    if (isAlias(node)) return { ...(anchors.get(node.source) ?? { ...value, kind: 'broken' }), ...place };
    if (isScalar(node)) value.text = String(node.value);
    if (isSeq(node)) Object.assign(value, { kind: 'list', items: node.items.map(convert) });
    if (isMap(node)) {
      if (node.items.length > MAX_GESTURES) throw refusal(source, tooMany().message, place.line);
      const entries = node.items.map((pair) => ({ key: convert(pair.key), value: convert(pair.value) }));
      Object.assign(value, { kind: 'map', entries: withoutRepeats(entries, faults) });
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, value);
    return value;
  }
  return convert(contents);
}

export const isEmpty = ({ kind, text, written }: Value): boolean =>
  kind === 'text' && (text.trim() === '' || /^(~|null)$/i.test(written));

/** The names that a value holds: a map's keys, a list's items, or the parts of unquoted text with commas. */
export function namesIn(value: Value): Mention[] {
  if (value.kind === 'map') return value.entries.map(({ key }) => key);
  if (value.kind !== 'text' || isEmpty(value)) return value.items.slice(0, MAX_GESTURES + 1);
  const parts = /^["']/.test(value.written) ? [value.text] : value.text.split(',', MAX_GESTURES + 1);
  return parts.filter(Boolean).map((text) => ({ ...value, text }));
}

function withoutRepeats(entries: Entry[], faults: Draft['faults']): Entry[] {
  const firsts = new Map<string, Entry>();
  for (const { key, value } of entries) {
    const first = firsts.get(keyOf(key.text))?.key;
    if (!first) firsts.set(keyOf(key.text), { key, value });
    else
      faults.push({ line: key.line, message: `the key ${quote(key.text)} is repeated (first on line ${first.line})` });
  }
  return [...firsts.values()];
}

/** Lexing can stop early, whereas parsing megabytes of tiny entries takes many seconds. */
function excessIn(text: string): string | undefined {
  const tooManyEntries = `too many entries: a rule set has at most ${MAX_GESTURES} gestures`;
  if (text.split('\n', MOST_LINES).length === MOST_LINES) return tooManyEntries;
  let marks = 0;
  let levels = 0;
  for (const token of new Lexer().lex(text)) {
    if (token.length === 1 && ',:-[{'.includes(token) && ++marks > MOST_MARKS) return tooManyEntries;
    if (token === ']' || token === '}') levels--;
    if ((token === '[' || token === '{') && ++levels > MOST_LEVELS) return 'the brackets are nested too deeply';
  }
  return undefined;
}

function explain({ code, message }: YAMLError, text: string): string {
  if (code === 'MULTIPLE_DOCS') return 'a file holds one rule set';
  const mayLackBraces = !/^\s*[[{]/.test(text) && text.includes(',');
  if (mayLackBraces && parseDocument(`{${text}\n}`, OPTIONS).errors.length === 0) {
    return 'this is JSON without its outer braces; put { } around it';
  }
  return code === 'TAB_AS_INDENT' ? 'indent with spaces, not tabs' : `not valid YAML or JSON: ${message.slice(0, 200)}`;
}
