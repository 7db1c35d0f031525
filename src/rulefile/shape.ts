// Tells what a file is. This is the only place that does, and the readers take its word.
import { RulesError } from '../core/faults.ts';
import { keyOf, nearest, quote, tidy } from '../core/names.ts';
import { parseRows, type Row } from './csv.ts';
import { findHeading, type Heading } from './list.ts';
import { isFlag, namesLosses, splitWords } from './results.ts';
import { type Entry, Tree } from './tree.ts';
import { BEATS, KEYS } from './yaml.ts';

export type Shape =
  | { kind: 'grid'; rows: Row[] }
  | { kind: 'list'; rows: Row[]; heading: Heading }
  /** The full form, and the map from winners to losers alone. */
  | { kind: 'keys' | 'beats'; tree: Tree; entries: Entry[] };

const MAIN_KEYS = ['beats', 'cycle', 'extends'];
const CYCLE = '{"cycle": ["rock", "paper", "scissors"], "eachBeats": "previous"}';
const TABLE = 'as CSV, with lines such as ",rock,paper,scissors" and "rock,draw,lose,win"';
/** What programs call a gesture's losers, or its winners, in a record of its own. */
const FIELD = /^(beats|defeats|wins|loses)$|^(wins?|strong|loses?|weak|beaten|defeated) (against|over|to|by)$/;

/** What is pasted from a chat, a wiki or a program, and would get only the parser's jargon. */
const MARKUP: [RegExp, string][] = [
  [/^[ \t]*(```|~~~\w*$)/m, 'this is a Markdown code fence; keep only what is between the fences'],
  [/^[ \t]*\|.*\|[ \t]*\n[ \t]*\||^[ :]*---[ :-]*\|/m, `this is a Markdown table; write it ${TABLE}`],
];
const NOT_YAML: [RegExp, string][] = [
  [/(?<![^\s",[\]{}])\/[/*]/, 'a rule file has no // or /* comments; delete it, or write # for a comment'],
  [/(^|[[{,:]|- )[ \t]*[“‘„]/m, 'use straight quotation marks'],
  [/^ *([*•] |- \*\*|\d+[.)] [^:\n]*$)/m, `this is a bulleted or numbered list; write ${BEATS}`],
];

export function shapeOf(text: string, source: string, stem: string): Shape {
  const refuse = (tells: [RegExp, string][], within: string) => {
    for (const [pattern, message] of tells) {
      const at = within.search(pattern);
      if (at >= 0) throw new RulesError(source, [{ line: within.slice(0, at).split('\n').length, message }]);
    }
  };
  refuse(MARKUP, text);
  if (/\.[ct]sv$/i.test(source) || isDelimited(text)) {
    const rows = parseRows(text, source);
    const heading = findHeading(rows);
    return heading ? { kind: 'list', rows, heading } : { kind: 'grid', rows };
  }
  // Anything goes in quotation marks and in comments.
  refuse(NOT_YAML, text.replace(/(?<!\\)"(\\.|[^"\\\n]){0,400}"|'[^'\n]*'|(?<!\S)#.*/g, '""'));
  const tree = new Tree(text, source);
  const shape = shapeOfTree(tree, stem);
  if (typeof shape === 'string') throw new RulesError(source, [{ line: tree.line(tree.root), message: shape }]);
  return shape;
}

/** Whether most lines have cells, and none of what YAML and JSON are built from. */
function isDelimited(text: string): boolean {
  if (/(^|:)[ \t]*[[{]/m.test(text)) return false;
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  const rows = lines.filter((line) => /[,;\t]/.test(line) && !/^\s*([^\s,;][^,;\t]*:(\s|$)|- |#)/.test(line));
  return 2 * rows.length > lines.length;
}

/** The shape, or why it cannot be read. */
function shapeOfTree(tree: Tree, stem: string): Shape | string {
  const { root } = tree;
  if (tree.kind(root) === 'empty') return `the file is empty; expected ${BEATS}`;
  if (tree.kind(root) === 'list')
    return misfitList(tree, root) ?? `a list does not say who beats whom; for a cycle, write ${CYCLE}`;
  if (tree.kind(root) !== 'map') return `this is plain text; write ${BEATS}`;

  const top = tree.peek(root);
  // A few entries are enough to tell by, and through aliases all of them could be millions.
  const inner = top.slice(0, 3).flatMap(({ value }) => tree.peek(value));
  const as = (kind: 'keys' | 'beats', node = root) => ({ kind, tree, entries: tree.entries(node, BEATS) });
  if (isFullForm(tree, top)) return as('keys');

  const [{ key, value }] = top;
  const misfit = top.length === 1 && tree.kind(value) === 'list' && misfitList(tree, value);
  if (misfit) return misfit;
  const names = keysOf(top);
  const field = inner.find((entry) => isField(tree, entry, names));
  if (field) return `this has a record for each gesture, with ${quote(field.key.text)} in it; write ${BEATS}`;

  // Programs often keep each rule set under a heading of its own.
  if (top.every((entry) => isHeading(tree, entry))) {
    const several = `this holds ${top.length} rule sets, starting with ${quote(key.text)}`;
    if (top.length > 1) return `${several}; put each in a file of its own`;
    // Only verbs show who wins: under "weaknesses", in any language, plain lists would mean the opposite.
    const isVerb = ({ value }: Entry) => !isFlag(tree.mentions(value).join());
    const hasVerbs =
      inner.some(({ value }) => tree.peek(value).some(isVerb)) &&
      inner.every(({ value }) => tree.kind(value) !== 'list');
    if (hasVerbs && ![key.text, stem].some(namesLosses)) return as('beats', value);
    return `the heading ${quote(key.text)} does not say who wins; write "beats:" in its place, over ${BEATS}`;
  }
  if (!namesLosses(stem)) return as('beats');
  return `a file named ${quote(stem)} may list losses, which would be read backwards; write "beats:" over ${BEATS}`;
}

/** "name" and "draws" can be gestures too, but then something beats them. */
function isFullForm(tree: Tree, top: Entry[]): boolean {
  if (top.some(({ key }) => MAIN_KEYS.includes(tidy(key.text)))) return true;
  const beaten = new Set(top.flatMap(({ value }) => tree.mentions(value)).map(keyOf));
  const isKey = ({ key }: Entry) =>
    KEYS.some((name) => keyOf(name) === keyOf(key.text)) && !beaten.has(keyOf(key.text));
  return top.some(isKey) || top.every(({ key }) => nearest(key.text, MAIN_KEYS, 1));
}

/** Whether an entry inside a gesture's is a property of it, as in {"rock": {"beats": "scissors"}}, and not a loser. */
function isField(tree: Tree, { key, value }: Entry, names: Set<string>): boolean {
  if (names.has(keyOf(key.text))) return false;
  const holdsGestures = names.size > 2 && tree.mentions(value).some((name) => names.has(keyOf(name)));
  return holdsGestures || FIELD.test(tidy(splitWords(key.text)));
}

/** Whether an entry holds winners and their losers, where a gesture's would hold losers and verbs. */
function isHeading(tree: Tree, { value }: Entry): boolean {
  const entries = tree.peek(value);
  const names = keysOf(entries);
  const namesLoser = (value: unknown) => names.size > 2 && names.has(keyOf(tree.mentions(value)[0] ?? ''));
  return entries.some(({ value }) => /map|list/.test(tree.kind(value)) || namesLoser(value));
}

const keysOf = (entries: Entry[]) => new Set(entries.map(({ key }) => keyOf(key.text)));

/** What a list is, if it is not one of names. */
function misfitList(tree: Tree, list: unknown): string | undefined {
  const items = tree.items(list, BEATS).slice(0, 3);
  if (items.some((item) => /map|list/.test(tree.kind(item))))
    return `this is a list of records or pairs; write ${BEATS}`;
  const isProse = items.length > 1 && items.every((item) => /\S \S+ \S/.test(tree.mentions(item).join()));
  return isProse ? `this is a list of sentences; write ${BEATS}` : undefined;
}
