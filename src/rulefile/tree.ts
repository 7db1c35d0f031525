// Parses YAML or JSON into texts, lists and maps that know their lines.
import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, type YAMLError } from 'yaml';
import { MAX_NAME } from '../core/check.ts';
import { MAX_DESCRIPTION } from '../core/check-display.ts';
import { type Draft, MAX_GESTURES, type Mention, tooMany } from '../core/draft.ts';
import { keyOf, quote } from '../core/names.ts';
import { MAX_VERB } from '../core/verbs.ts';
import { mendLine } from './quoting.ts';
import { refusal } from './text.ts';

export interface Value extends Mention {
  kind: 'text' | 'list' | 'map' | 'broken';
  /** The value as it stands in the file, with any quotation marks or brackets. */
  written: string;
  /** The comment that ends the line of unquoted text, with the spaces before it. */
  comment?: string;
  items: Value[];
  entries: Entry[];
}

export type Entry = { key: Value; value: Value };

/** This is more punctuation than the 32,385 pairs of the largest game need, however they are written. */
const MOST_MARKS = 200_000;
/** A player's own rules are read on the server's main thread. The longest way to write 15 gestures takes about 450. */
const MOST_OWN_MARKS = 700;
/** Comparing a long text can take quadratic time. This leaves room for a description that is all emoji. */
const LONGEST_OWN_TEXT = 500;
const MOST_LINES = 300_000;
/** A rule file is four levels deep. The parser recurses, and running it out of stack can end the whole process. */
const MOST_LEVELS = 32;
// The failsafe schema keeps `null` and `1` as names. The parser's own check for repeated keys is quadratic.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false };

export function parseTree(text: string, { source, faults, mostGestures }: Draft): Value {
  const excess = excessIn(text, mostGestures);
  if (excess) throw refusal(source, excess);
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, { ...OPTIONS, lineCounter });
  // One slip derails the parser, so only one error is shown. A tab is the cause of any others.
  const error = errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? errors.at(0);
  if (error) {
    // A quotation that is never closed is reported where the file ends, though the slip is where it opens.
    const { line } = lineCounter.linePos(openQuotationIn(text) ?? error.pos[0]);
    throw refusal(source, explain(error, text, line), line);
  }

  // An alias shares what its anchor holds, so aliases cannot multiply the work.
  const anchors = new Map<string, Value>();
  function convert(node: unknown): Value {
    const [offset, end] = (isNode(node) && node.range) || [0, 0];
    const place = { offset, line: lineCounter.linePos(offset).line };
    const value: Value = { kind: 'text', text: '', written: text.slice(offset, end), items: [], entries: [], ...place };
    if (isAlias(node)) return { ...(anchors.get(node.source) ?? { ...value, kind: 'broken' }), ...place };
    if (isScalar(node)) value.text = String(node.value);
    if (mostGestures && value.text.length > LONGEST_OWN_TEXT) throw refusal(source, tooLong(value.text), place.line);
    if (isScalar(node) && node.type === 'PLAIN') value.comment = commentAt(text, end);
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

const tooLong = (text: string): string =>
  `${quote(text)} is too long: a name has at most ${MAX_NAME} characters, a verb ${MAX_VERB} and a description ${MAX_DESCRIPTION}`;

function commentAt(text: string, offset: number): string | undefined {
  const comment = /[ \t]*#.*/y;
  comment.lastIndex = offset;
  return comment.exec(text)?.[0];
}

/** Where a name or a description opens a quotation that its line does not close, as "'Tis the season" does. */
const openQuotationIn = (text: string): number | undefined =>
  /^(?:name|description): +(?:'[^']*|"[^"]*)(?![\s\S])/im.exec(text)?.index;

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
function excessIn(text: string, mostGestures = MAX_GESTURES): string | undefined {
  const whose = mostGestures === MAX_GESTURES ? '' : 'of your own ';
  const tooManyEntries = `too many entries: a rule set ${whose}has at most ${mostGestures} gestures`;
  const mostMarks = mostGestures === MAX_GESTURES ? MOST_MARKS : MOST_OWN_MARKS;
  if (text.split('\n', MOST_LINES).length === MOST_LINES) return tooManyEntries;
  let marks = 0;
  let levels = 0;
  for (const token of new Lexer().lex(text)) {
    if (token.length === 1 && ',:-[{'.includes(token) && ++marks > mostMarks) return tooManyEntries;
    if (token === ']' || token === '}') levels--;
    if ((token === '[' || token === '{') && ++levels > MOST_LEVELS) return 'the brackets are nested too deeply';
  }
  return undefined;
}

function explain({ code, message }: YAMLError, text: string, line: number): string {
  if (code === 'MULTIPLE_DOCS') return 'a file holds one rule set';
  const isJson = /^\s*[[{]/.test(text);
  const mayLackBraces = !isJson && text.includes(',');
  if (mayLackBraces && parseDocument(`{${text}\n}`, OPTIONS).errors.length === 0) {
    return 'this is JSON without its outer braces; put { } around it';
  }
  if (code === 'TAB_AS_INDENT') return 'indent with spaces, not tabs';
  const mend = isJson ? undefined : mendLine(text.split('\n', line)[line - 1]);
  return mend ?? `not valid YAML or JSON: ${message.slice(0, 200)}`;
}
