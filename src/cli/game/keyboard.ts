import { createInterface } from 'node:readline';
import { MAX_ROUNDS } from '../../core/format.ts';
import { printable } from '../../core/names.ts';
import { fitted } from '../width.ts';
import { type Command, type Entry, interpret, spelling, type Vocabulary } from './entry.ts';
import { Menu, type Prompt } from './menu.ts';

/** What the game is waiting for. */
export interface Scene extends Pick<Prompt, 'status' | 'isTurn'> {
  /** A request is under way, so whatever was entered after it waits. */
  isBusy?: boolean;
  /** There is nobody to start with yet, so a `start` that was not typed by hand waits. */
  isAlone?: boolean;
  /** The player has no more moves to make, so those that are left over will never be played. */
  isWatching?: boolean;
  /** The commands, besides quitting, that apply now. */
  offers?: Command[];
}

type Queued = Entry & { isUrgent?: boolean };

function isDue(entry: Queued, { isTurn, isBusy, isAlone }: Scene): boolean {
  if (entry.type === 'move') return isTurn;
  if (entry.isUrgent) return true;
  if (entry.type === 'start' && isAlone) return false;
  return !isBusy;
}

/** Lines closer together than this were pasted, or come from a key that is held or has bounced. */
const BURST_MS = 250;
const HOW_TO_CONFIRM = 'Type yes to resign, or no to play on.';

/** A person's lines, from a terminal or a pipe. Each is kept until the game can take it, so that none is lost. */
export class Keyboard {
  readonly hasMenu = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  readonly #editor = createInterface({
    input: process.stdin,
    terminal: this.hasMenu,
    historySize: 0,
    crlfDelay: Infinity,
  });
  readonly #menu: Menu | undefined;
  readonly #queue: Queued[] = [];
  #scene: (() => Scene) | undefined;
  #wake = () => {};
  #lineAt = -Infinity;
  #isLoneEnter = false;
  /** The question that is waiting for a yes or a no. */
  #question: string | undefined;
  #hasEnded = false;
  #isClosed = false;

  /** `resignQuestion` gives what a terminal asks before it resigns, if anything. */
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly resignQuestion: () => string | undefined = () => undefined,
  ) {
    this.#menu = this.hasMenu ? new Menu(this.#editor, vocabulary.rules, () => this.#prompt()) : undefined;
    process.once('SIGINT', () => this.close());
    process.stdin.prependListener('data', (chunk) => {
      this.#isLoneEnter = /^\r?\n?$/.test(String(chunk));
    });
    this.#editor.on('line', (line) => this.#enter(line));
    this.#editor.on('close', () => {
      // On a terminal this is Ctrl-C or Ctrl-D, which stop at once. A pipe's lines are played first.
      if (this.hasMenu) this.close();
      this.#hasEnded = true;
      this.refresh();
    });
  }

  /** The next move or command that `scene` allows. Ctrl-C, the end of input and `close` all come as quitting. */
  async next(scene: () => Scene): Promise<Exclude<Entry, { type: 'fault' }>> {
    this.#scene = scene;
    try {
      while (!this.#isClosed) {
        const now = scene();
        const at = this.#placeOfNext(now);
        const entry = this.#queue.at(at);
        if (!entry && this.#hasEnded && now.isTurn) break;
        if (entry && isDue(entry, now)) {
          this.#queue.splice(at, 1);
          if (entry.type !== 'fault') return entry;
          this.say(entry.message, console.error);
          continue;
        }
        if (!entry && !this.#hasEnded) this.#editor.resume();
        this.#menu?.draw();
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
      return { type: 'quit' };
    } finally {
      this.#scene = undefined;
      this.#menu?.erase();
    }
  }

  /** Looks at the scene again. */
  refresh(): void {
    this.#wake();
  }

  /** Prints a line above the prompt. */
  say(text: string, print = console.log): void {
    this.#menu?.erase();
    print(fitted(printable(text)));
    this.refresh();
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#menu?.close();
    this.#editor.close();
    process.stdin.destroy();
    this.refresh();
  }

  /** Entries are taken in order, except that a `start` passes the moves that could never be played without it. */
  #placeOfNext({ offers }: Scene): number {
    if (!offers?.includes('start')) return 0;
    const firstOther = this.#queue.findIndex(({ type }) => type !== 'move');
    return this.#queue[firstOther]?.type === 'start' ? firstOther : 0;
  }

  #enter(line: string): void {
    const isByHand = this.hasMenu && Date.now() - this.#lineAt > BURST_MS;
    this.#lineAt = Date.now();
    const typed = this.#menu?.takePick(line) ?? line.trim();
    // Enter alone takes the marked gesture, but a pasted blank line or a held key must not.
    const isDefault = isByHand && this.#isLoneEnter && (this.#question || this.#scene?.().isTurn);
    const entry = typed || isDefault ? this.#interpret(typed) : undefined;
    if (!entry) return;
    // Someone who pasted moves and is tired of waiting must not find their command stuck behind them.
    if (isByHand && entry.type !== 'move') this.#queue.unshift({ ...entry, isUrgent: true });
    else this.#queue.push(entry);
    // A pipe may be endless.
    if (!this.hasMenu && this.#queue.length > MAX_ROUNDS) this.#editor.pause();
    this.refresh();
  }

  #interpret(typed: string): Entry | undefined {
    if (this.#question) {
      this.#question = undefined;
      return /^y(es)?$/i.test(typed) ? { type: 'resign' } : { type: 'fault', message: 'You have not resigned.' };
    }
    const entry = interpret(this.vocabulary, typed || this.vocabulary.rules.gestures[0]);
    if (entry.type !== 'resign' || !process.stdin.isTTY) return entry;
    const question = this.resignQuestion();
    if (!question) return entry;
    this.#question = `${question} ${HOW_TO_CONFIRM}`;
    if (!this.hasMenu) console.error(this.#question);
    return undefined;
  }

  #prompt(): Prompt | undefined {
    if (!this.#scene || this.#isClosed) return undefined;
    const { status, isTurn, isWatching, offers = [] } = this.#scene();
    if (this.#question) return { status, isTurn: false, hint: this.#question };
    const { rules } = this.vocabulary;
    const ahead = this.#queue.flatMap((entry) => (entry.type === 'move' ? entry.gesture : []));
    const queued = `To play next: ${ahead.slice(0, 3).join(', ')}${ahead.length > 3 ? `, and ${ahead.length - 3} more` : ''}.`;
    const ways = [
      isTurn && 'a gesture (or ↑ ↓)',
      ...offers.map((command) => spelling(rules, command)),
      `${spelling(rules, 'quit')} to stop`,
    ];
    const hint = `Enter ${ways.filter(Boolean).join(', or ')}.`;
    return { status: ahead.length > 0 && !isWatching ? [...status, queued] : status, isTurn, hint };
  }
}
