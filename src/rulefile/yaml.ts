import { BUILT_IN, builtIn } from '../core/built-in.ts';
import { checkRules } from '../core/check.ts';
import { addCycle, type Draft } from '../core/draft.ts';
import { RulesError } from '../core/faults.ts';
import { describeUnknown, keyOf, nearest, quote, tidy } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { type Entry, Tree } from './tree.ts';

const KEYS = ['name', 'extends', 'gestures', 'beats', 'cycle', 'eachBeats', 'draws'];
const MAIN_KEYS = ['beats', 'cycle', 'extends'];
const SHAPE = 'each gesture with those that it beats, as in {"rock": ["scissors"], "paper": ["rock"], …}';
const NOT_A_WIN = /^((loses?|loss|lost|draws?|ties?)( (to|with|against))?|.* by|[ld]|no|false|-1|0)$/;
const CYCLE = '{"cycle": ["rock", "paper", "scissors"], "eachBeats": "previous"}';

/** Reads a YAML or JSON rule file into a blank draft, and checks it. */
export function readYaml(text: string, blank: Draft): Rules {
  const tree = new Tree(text, blank.source);
  const refuse = (message: string) => new RulesError(blank.source, [{ line: tree.line(tree.root), message }]);
  const read = (reader: (tree: Tree, entries: Entry[], draft: Draft) => void, node: unknown) => {
    const draft = structuredClone(blank);
    tree.faults = draft.faults;
    reader(tree, tree.entries(node, SHAPE), draft);
    return checkRules(draft);
  };

  if (tree.kind(tree.root) === 'empty') throw refuse(`the file is empty; expected ${SHAPE}`);
  if (tree.kind(tree.root) === 'list') throw refuse(`a list does not say who beats whom; for a cycle, write ${CYCLE}`);
  const top = tree.entries(tree.root, SHAPE);
  const isFull = top.some(({ key }) => MAIN_KEYS.includes(tidy(key.text))) || top.every(looksLikeKey);
  if (isFull) return read(readKeys, tree.root);

  // Programs often keep each rule set under a heading of its own. It is passed over only where verbs show who
  // wins: under "weaknesses", plain lists would mean the opposite.
  const nested = top.filter(
    ({ value }) => tree.kind(value) === 'map' && kindsIn(tree, value).some((kind) => /map|list/.test(kind)),
  );
  if (nested.length === top.length) {
    const [{ key, value }] = top;
    const hasVerbs = top.every(({ value }) => !kindsIn(tree, value).includes('list'));
    if (top.length === 1 && hasVerbs && !/los[ei]|weak|beaten|counter/i.test(key.text)) return read(readBeats, value);
    if (top.length === 1) return read(readKeys, tree.root);
    const several = `this holds ${top.length} rule sets, starting with ${quote(key.text)}`;
    if (hasVerbs) throw refuse(`${several}; put each in a file of its own`);
  }
  try {
    return read(readBeats, tree.root);
  } catch (error) {
    // The full form was meant, so its faults are the ones that help.
    if (!top.some(looksLikeKey)) throw error;
    return read(readKeys, tree.root);
  }
}

const looksLikeKey = ({ key }: Entry): boolean =>
  Boolean(nearest(key.text, KEYS, 0) ?? nearest(key.text, MAIN_KEYS, 1));

const kindsIn = (tree: Tree, map: unknown): string[] => tree.entries(map, SHAPE).map(({ value }) => tree.kind(value));

function readKeys(tree: Tree, entries: Entry[], draft: Draft): void {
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
  if (given.has('gestures')) draft.listed = tree.names(given.get('gestures'), 'a list of gestures');

  const direction = tidy(text('eachBeats')?.text ?? '');
  if (!given.has('cycle')) {
    if (given.has('eachBeats')) tree.fault(given.get('eachBeats'), '"eachBeats" goes with "cycle"');
    if (given.has('beats')) readBeats(tree, tree.entries(given.get('beats'), SHAPE), draft);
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
}

function readBeats(tree: Tree, entries: Entry[], draft: Draft): void {
  for (const { key: first, value } of entries) {
    draft.entries.push(first);
    const kind = tree.kind(value);
    if (kind === 'map') {
      for (const { key: second, value: verb } of tree.entries(value, SHAPE)) {
        const what = `a verb, such as "crushes", after ${quote(second.text)}; the shape is ${SHAPE}`;
        const written = tree.kind(verb) === 'empty' ? undefined : tree.text(verb, what);
        // {"rock": {"paper": "lose"}} is a table of results, and as a verb would mean the opposite.
        if (written && NOT_A_WIN.test(tidy(written.text))) {
          tree.fault(
            verb,
            `${quote(written.text)} is not a verb for winning: list only what ${quote(first.text)} beats`,
          );
        } else draft.claims.push({ first, second, verb: written?.text ?? 'beats' });
      }
    } else if (kind === 'list' && tree.items(value, SHAPE).some((item) => tree.kind(item) === 'map')) {
      tree.fault(value, `the list under ${quote(first.text)} holds more than names; expected ${SHAPE}`);
    } else if (kind !== 'empty') {
      const losers = kind === 'list' ? tree.names(value, SHAPE) : tree.commaList(value, SHAPE);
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
