// Looks for the one cause of a file's faults. It is asked only about a file that has been refused, so it can never
// change what a file means.
import { BUILT_IN } from '../core/built-in.ts';
import type { Draft } from '../core/draft.ts';
import type { Fault } from '../core/faults.ts';
import { keyOf, quote, tidy } from '../core/names.ts';
import { isFilled, type Row, type Table } from './csv.ts';
import { mendColon } from './quoting.ts';
import { isNumber, isResult } from './results.ts';
import { namesIn, type Value } from './tree.ts';
import { BEATS, hasMainKey, isFullForm } from './yaml.ts';

/** What people put between names, in any script. */
const BETWEEN_NAMES = /[,;/|&+，、､；،؛・]/;

/** A table in which each row has a gesture and then several others, whether in columns or in one cell. */
export function rowsOfLosers({ rows, separator }: Table): Fault | undefined {
  const filled = rows.filter(isFilled);
  const wordsIn = ({ cells }: Row) => cells.filter((cell) => cell && !isResult(cell) && !isNumber(cell));
  const parsed = filled.map(wordsIn).map(([own = '', ...rest]) => ({
    own: keyOf(own),
    others: rest.flatMap((cell) => cell.split(BETWEEN_NAMES, 20)).map((name) => keyOf(name.trim())),
  }));
  const gestures = new Set(parsed.map(({ own }) => own).filter(Boolean));
  // A grid whose cells name the winner has each gesture in its own row.
  if (parsed.some(({ own, others }) => own && others.includes(own))) return undefined;
  const counts = parsed.map(({ others }) => others.filter((key) => gestures.has(key)).length);
  const rowsWith = (least: number) => counts.filter((count) => count >= least).length;
  if (rowsWith(2) < 2 || 2 * rowsWith(1) <= filled.length) return undefined;

  const first = counts.findIndex((count) => count > 0);
  const hasHeader = first > 0 && filled[first - 1].cells.length > 1;
  const [header, example] = ['winner,loser', 'rock,scissors'].map((line) =>
    line.replace(',', separator === '\t' ? ',' : separator),
  );
  const shape = `write one win to a row, with the header \`${header}\` and lines such as \`${example}\``;
  return {
    line: filled[hasHeader ? first - 1 : first].line,
    message: `these rows each list several gestures; ${shape}`,
  };
}

/** Rules that lie somewhere inside a program's settings. `faults` are what reading the whole file gave. */
export function rulesInSettings(root: Value, faults: readonly Fault[]): Fault | undefined {
  if (hasMainKey(root)) return undefined;
  const found = findRules(root, [], new Set());
  if (found.length === 0) return undefined;
  const [{ path, map }] = found;
  const isUnderHeading = root.entries.length === 1 && path.length === 1 && !hasMainKey(map);
  const isExplained = faults.length === 1 && (found.length > 1 || isFullForm(root));
  if (isUnderHeading || isExplained || path.length === 0) return undefined;
  const place = path.map(({ text }) => quote(text)).join(' > ');
  const edit = hasMainKey(map) ? 'keep only what is under it' : `keep only what is under it, and write ${BEATS}`;
  return {
    line: path.at(-1)?.line,
    message: `the rules are under ${place}, but a rule file holds nothing else; ${edit}`,
  };
}

/** The maps below `value` that look like rules, each with the keys that lead to it. */
function findRules(value: Value, path: Value[], seen: Set<unknown>): { path: Value[]; map: Value }[] {
  // Aliases share their entries, and following each of them could take exponential time.
  if (seen.has(value.entries) || path.length > 10) return [];
  seen.add(value.entries);
  if (path.length > 0 && looksLikeRules(value)) return [{ path, map: value }];
  return [
    ...value.entries.flatMap((entry) => findRules(entry.value, [...path, entry.key], seen)),
    ...value.items.flatMap((item) => findRules(item, path, seen)),
  ];
}

function looksLikeRules({ entries }: Value): boolean {
  const saysSo = entries.some(({ key, value }) => {
    const word = tidy(key.text);
    if (word === 'extends') return BUILT_IN.includes(tidy(value.text));
    return (word === 'beats' && value.kind === 'map') || (word === 'cycle' && value.kind === 'list');
  });
  const keys = new Set(entries.map(({ key }) => keyOf(key.text)));
  const winners = entries.filter(({ key, value }) =>
    namesIn(value).some(({ text }) => keys.has(keyOf(text)) && text !== key.text),
  );
  return saysSo || (winners.length > 1 && 2 * winners.length > entries.length);
}

/** Lines that were meant as keys but read as one text, at the top of the file or under one of its keys. */
export function colonsRunOn(root: Value): Fault | undefined {
  const nested = root.entries.filter(({ key, value }) => value.line !== key.line && tidy(key.text) !== 'description');
  for (const { kind, written, line } of [root, ...nested.map(({ value }) => value)]) {
    const message = kind === 'text' ? mendColon(written.split('\n', 1)[0]) : undefined;
    if (message) return { line, message };
  }
  return undefined;
}

/** Several gestures that were read as one name, since YAML knows only the ASCII comma. */
export function namesRunTogether({ base, listed = [], entries, claims }: Draft): Fault | undefined {
  const declared = [...(base?.gestures ?? []), ...[...listed, ...entries].map(({ text }) => text)];
  const known = new Set([...declared, ...Object.values(base?.emoji ?? {})].map(keyOf));
  for (const { text, line } of claims.map(({ second }) => second)) {
    const names = text.split(BETWEEN_NAMES, 20).map((name) => name.trim());
    if (names.length < 2 || known.has(keyOf(text)) || !names.every((name) => known.has(keyOf(name)))) continue;
    const list = `[${names.join(', ')}]`.slice(0, 200);
    return { line, message: `${quote(text)} is read as one name; write a list with plain commas, as in \`${list}\`` };
  }
  return undefined;
}
