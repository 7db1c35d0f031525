// The two shapes of a YAML or JSON file.
import { BUILT_IN, builtIn } from '../core/built-in.ts';
import { addCycle, type Draft } from '../core/draft.ts';
import { describeUnknown, keyOf, nearest, quote, tidy } from '../core/names.ts';
import { verbOf } from './results.ts';
import type { Entry, Tree } from './tree.ts';

export const KEYS = ['name', 'extends', 'gestures', 'beats', 'cycle', 'eachBeats', 'draws', 'emoji', 'description'];
export const BEATS =
  'each gesture with those that it beats, as in {"rock": ["scissors"], "paper": ["rock"], "scissors": ["paper"]}';

export function readKeys(tree: Tree, entries: Entry[], draft: Draft): void {
  const given = new Map<string, unknown>();
  for (const { key, value } of entries) {
    const known = KEYS.find((name) => keyOf(name) === keyOf(key.text));
    const hint = nearest(key.text, KEYS) || tree.kind(value) === 'text' ? '' : ' Winners go indented under "beats".';
    if (!known) draft.faults.push({ line: key.line, message: describeUnknown('key', key.text, KEYS) + hint });
    else if (tree.kind(value) !== 'empty') given.set(known, value);
  }
  const text = (key: string) => (given.has(key) ? tree.text(given.get(key), `one name after "${key}"`) : undefined);

  draft.name = text('name') ?? draft.name;
  const base = text('extends');
  if (base && BUILT_IN.includes(tidy(base.text))) draft.base = builtIn(base.text);
  else if (base)
    draft.faults.push({ line: base.line, message: describeUnknown('built-in rule set', base.text, BUILT_IN) });
  if (given.has('gestures'))
    draft.listed = tree.names(given.get('gestures'), `a list of names, and under "beats" ${BEATS}`);

  const direction = tidy(text('eachBeats')?.text ?? '');
  if (!given.has('cycle')) {
    if (given.has('eachBeats')) tree.fault(given.get('eachBeats'), '"eachBeats" goes with "cycle"');
    if (given.has('beats')) readBeats(tree, tree.entries(given.get('beats'), BEATS), draft);
  } else if (given.has('beats')) {
    tree.fault(given.get('cycle'), 'give "cycle" or "beats", not both');
  } else if (direction === 'next' || direction === 'previous') {
    const cycle = tree.names(given.get('cycle'), 'a list of gestures');
    if (draft.faults.length === 0 || cycle.length > 0) addCycle(draft, cycle, direction);
  } else {
    const message = 'a cycle needs "eachBeats: previous" or "eachBeats: next": published lists run both ways';
    tree.fault(given.get('eachBeats') ?? given.get('cycle'), message);
  }
  if (given.has('draws')) readDraws(tree, given.get('draws'), draft);
  if (given.has('emoji')) readEmoji(tree, given.get('emoji'), draft);
  if (given.has('description')) draft.description = tree.text(given.get('description'), 'text after "description"');
}

function readEmoji(tree: Tree, node: unknown, draft: Draft): void {
  const shape = 'each gesture with its emoji under "emoji", as in {"dynamite": "🧨"}';
  draft.emoji = tree.entries(node, shape).flatMap(({ key: gesture, value }) => {
    const emoji = tree.text(value, shape);
    return emoji ? [{ gesture, emoji }] : [];
  });
}

export function readBeats(tree: Tree, entries: Entry[], draft: Draft): void {
  for (const { key: first, value } of entries) {
    draft.entries.push(first);
    const kind = tree.kind(value);
    if (kind === 'map') {
      for (const { key: second, value: verb } of tree.entries(value, BEATS)) {
        const what = `a verb, such as "crushes", after ${quote(second.text)}; the shape is ${BEATS}`;
        const written = tree.kind(verb) === 'empty' ? '' : (tree.text(verb, what)?.text ?? '');
        const phrase = verbOf(written);
        // {"rock": {"paper": "lose"}} is a table of results, and as a verb would mean the opposite.
        const advice = `list only what ${quote(first.text)} beats`;
        if (phrase === undefined) tree.fault(verb, `${quote(written)} is not a verb for winning: ${advice}`);
        else draft.claims.push({ first, second, verb: phrase });
      }
    } else if (kind !== 'empty') {
      const losers = kind === 'list' ? tree.names(value, BEATS) : tree.commaList(value, BEATS);
      for (const second of losers) draft.claims.push({ first, second, verb: 'beats' });
    }
  }
}

function readDraws(tree: Tree, node: unknown, draft: Draft): void {
  const shape = 'pairs of gestures after "draws", as in [[paper, dynamite]]';
  for (const item of tree.items(node, shape)) {
    const pair = tree.kind(item) === 'list' && tree.items(item, shape).length === 2 ? tree.names(item, shape) : [];
    if (pair.length === 2) draft.claims.push({ first: pair[0], second: pair[1], verb: null });
    else tree.fault(item, `expected ${shape}`);
  }
}
