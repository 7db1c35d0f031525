// Reads YAML or JSON that is not in the full form: the map from winners to losers alone, perhaps under a heading.
import type { Draft, Mention } from '../core/draft.ts';
import { keyOf, quote } from '../core/names.ts';
import type { Doubt } from './direction.ts';
import { refusal } from './text.ts';
import { namesIn, type Value } from './tree.ts';
import { BEATS, readBeats } from './yaml.ts';

const CYCLE = '{"cycle": ["rock", "paper", "scissors"], "eachBeats": "previous"}';

export function readBare(root: Value, draft: Draft): Doubt {
  const heading = root.entries.length === 1 ? root.entries.find(({ value }) => holdsWinners(value)) : undefined;
  const map = heading?.value ?? root;
  const misfit = describeMisfit(map);
  if (misfit) throw refusal(draft.source, `${misfit}; write ${BEATS}`, map.line);
  readBeats(map, draft);
  const emoji = draft.claims.find(({ first, verb }) => keyOf(first.text) === 'EMOJI' && !/\p{L}/u.test(verb ?? ''));
  const message = '"emoji" is read as a gesture; for it to be a key, put the winners under "beats"';
  if (emoji) draft.notes.push({ line: emoji.first.line, message });

  const { key, value } = map.entries[0];
  const isJson = root.written.startsWith('{');
  const entry = isJson ? `${key.written}: ${value.written.replace(/\s+/g, ' ')}` : map.written.split('\n')[0];
  const shown = entry.length > 200 ? `${entry.slice(0, 200)}…` : entry;
  const place = heading ? `in place of the heading ${quote(heading.key.text)}` : 'with the rest nested under it';
  const edit = isJson
    ? `write "beats" ${place}, as in \`{"beats": {${shown}, …}}\``
    : `write a line \`beats:\` above \`${shown}\`, ${place}`;
  return { line: root.line, reason: 'this does not say whether it lists wins or losses', edit };
}

/** Says what a value is, if it cannot be a map from winners to losers. */
function describeMisfit(map: Value): string | undefined {
  const { kind, entries } = map;
  if (kind === 'list') return `a list of names, sentences or records does not say who wins, as ${CYCLE} does`;
  if (entries.length === 0) return map.text ? 'this is plain text' : 'the file is empty';
  // In {"rock": {"beats": "scissors"}}, a gesture stands where a verb would, under a key that is no gesture.
  const isGesture = isKeyOf(map);
  const field = entries[0].value.entries.find(({ key, value }) => !isGesture(key) && namesIn(value).some(isGesture));
  if (field) return `this has a record for each gesture, with ${quote(field.key.text)} in it`;
  if (entries.every(({ value }) => holdsWinners(value))) {
    return `this holds ${entries.length} rule sets, starting with ${quote(entries[0].key.text)}, and a file takes one`;
  }
  // In any game of more than one pair, some loser has an entry of its own.
  const losers = entries.flatMap(({ value }) => namesIn(value));
  const isProse = losers.length > 1 || losers.some(({ text }) => text.includes(' '));
  return isProse && !losers.some(isGesture) ? 'this does not say who beats whom' : undefined;
}

/** Whether a map holds winners and their losers, where a gesture's would hold losers and verbs. */
function holdsWinners(map: Value): boolean {
  const isGesture = isKeyOf(map);
  return map.entries.some(({ value }) => value.kind !== 'text' || namesIn(value).some(isGesture));
}

function isKeyOf(map: Value): (name: Mention) => boolean {
  const keys = new Set(map.entries.map(({ key }) => keyOf(key.text)));
  return ({ text }) => keys.has(keyOf(text));
}
