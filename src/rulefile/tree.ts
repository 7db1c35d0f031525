import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, type Node, parseDocument, visit } from 'yaml';
import { MAX_GESTURES, type Mention } from '../core/draft.ts';
import { type Fault, RulesError } from '../core/faults.ts';
import { keyOf, quote } from '../core/names.ts';

export interface Entry {
  key: Mention;
  value: unknown;
}

/** More punctuation than the 32,385 pairs of the largest game need, however they are written. */
const MOST_MARKS = 200_000;
const MOST_LINES = 300_000;

const PLAINLY: Record<string, string> = {
  MULTIPLE_DOCS: 'a file holds one rule set',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
};

/** Lexing can stop early, whereas parsing megabytes of tiny entries takes many seconds. */
function isOversized(text: string): boolean {
  if (text.split('\n', MOST_LINES).length === MOST_LINES) return true;
  let marks = 0;
  for (const token of new Lexer().lex(text)) {
    if (token.length === 1 && ',:-[{'.includes(token) && ++marks > MOST_MARKS) return true;
  }
  return false;
}

/** Reads YAML or JSON as names, lists and maps that know their lines. A wrong shape becomes a fault. */
export class Tree {
  readonly root: unknown;
  readonly #lines = new LineCounter();
  readonly #targets = new Map<unknown, Node | undefined>();
  readonly faults: Fault[] = [];

  constructor(text: string, source: string) {
    if (isOversized(text))
      throw new RulesError(source, [{ message: `too many entries: a rule set has at most ${MAX_GESTURES} gestures` }]);
    // The failsafe schema keeps `null` and `1` as names. The parser's own check for repeated keys is quadratic.
    const document = parseDocument(text, {
      schema: 'failsafe',
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter: this.#lines,
    });
    const faults = document.errors.map(({ code, message, pos }) => ({
      line: this.#lines.linePos(pos[0]).line,
      message: PLAINLY[code] ?? `not valid YAML or JSON: ${message.slice(0, 200)}`,
      code,
    }));
    // One tab derails the parser for the rest of the file.
    const tab = faults.find(({ code }) => code === 'TAB_AS_INDENT');
    if (faults.length > 0) throw new RulesError(source, tab ? [tab] : faults);

    // One pass finds every alias's target; `Alias.resolve` would walk the whole document each time.
    const anchors = new Map<string, Node>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.#targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    this.root = document.contents;
  }

  kind(value: unknown): 'empty' | 'text' | 'list' | 'map' | 'broken' {
    const node = this.#resolve(value);
    if (isMap(node)) return 'map';
    if (isSeq(node)) return 'list';
    if (!isScalar(node)) return node === null ? 'empty' : 'broken';
    const blank = node.type === 'PLAIN' ? /^(|~|null)$/i : /^\s*$/;
    return blank.test(String(node.value)) ? 'empty' : 'text';
  }

  line(node: unknown): number {
    return this.#lines.linePos(this.#offset(node)).line;
  }

  fault(node: unknown, message: string): void {
    this.faults.push({ line: this.line(node), message });
  }

  /** A map's entries, and none for anything else. Unlike `entries`, it finds no fault. */
  peek(value: unknown): Entry[] {
    const node = this.#resolve(value);
    const pairs = isMap(node) ? node.items.slice(0, MAX_GESTURES) : [];
    return pairs.map(({ key, value }) => ({
      key: { text: this.kind(key) === 'text' ? String(this.#resolve(key)) : '' },
      value,
    }));
  }

  /** The names that a value holds directly, whether as a map's keys, a list's items or text with commas. */
  mentions(value: unknown): string[] {
    const node = this.#resolve(value);
    if (isScalar(node)) return String(node.value).split(',', MAX_GESTURES);
    if (!isSeq(node)) return this.peek(node).map(({ key }) => key.text);
    return node.items
      .slice(0, MAX_GESTURES)
      .map((item) => this.#resolve(item))
      .filter(isScalar)
      .map(String);
  }

  text(value: unknown, what: string): Mention | undefined {
    const node = this.#resolve(value);
    if (isScalar(node)) return { text: String(node.value), line: this.line(value), offset: this.#offset(value) };
    this.fault(value, `expected ${what}`);
    return undefined;
  }

  items(value: unknown, what: string): unknown[] {
    const node = this.#resolve(value);
    if (isSeq(node)) return node.items;
    this.fault(value, `expected ${what}`);
    return [];
  }

  names(value: unknown, what: string): Mention[] {
    const items = this.#few(value, this.items(value, what));
    if (items.every((item) => isScalar(this.#resolve(item))))
      return items.flatMap((item) => this.text(item, what) ?? []);
    this.fault(value, `this list holds more than names; expected ${what}`);
    return [];
  }

  /** Names with no brackets round them. A name that holds a comma needs quotation marks. */
  commaList(value: unknown, what: string): Mention[] {
    const whole = this.text(value, what);
    if (!whole) return [];
    const parts = isScalar(value) && value.type === 'PLAIN' ? whole.text.split(',') : [whole.text];
    return this.#few(value, parts).map((text) => ({ ...whole, text }));
  }

  entries(value: unknown, what: string): Entry[] {
    const node = this.#resolve(value);
    if (!isMap(node)) {
      this.fault(value, `expected ${what}`);
      return [];
    }
    const seen = new Map<string, Mention>();
    return this.#few(value, node.items).flatMap((pair) => {
      const key = this.text(pair.key, 'a name as the key');
      if (!key) return [];
      const first = seen.get(keyOf(key.text));
      if (first) this.fault(pair.key, `the key ${quote(key.text)} is repeated (first on line ${first.line})`);
      else seen.set(keyOf(key.text), key);
      return first ? [] : [{ key, value: pair.value }];
    });
  }

  /** No list of names or map is longer than the game, so the work stops before aliases can multiply it. */
  #few<T>(node: unknown, items: T[]): T[] {
    if (items.length <= MAX_GESTURES) return items;
    this.fault(node, `${items.length} entries are too many: a rule set has at most ${MAX_GESTURES} gestures`);
    return [];
  }

  #offset(node: unknown): number {
    return isNode(node) ? (node.range?.[0] ?? 0) : 0;
  }

  #resolve(node: unknown): unknown {
    return isAlias(node) ? this.#targets.get(node) : node;
  }
}
