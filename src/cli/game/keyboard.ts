import { createInterface, type Key } from 'node:readline';
import { MAX_ROUNDS } from '../../core/format.ts';
import { printable } from '../../core/names.ts';
import { fitted } from '../width.ts';
import { type Aid, type CommandWord, type Entry, interpret, spelling, unmatched, type Vocabulary } from './entry.ts';
import { helpLines } from './help.ts';
import { Menu, type Prompt } from './menu.ts';
import { isYes, type Leaving, type Question } from './question.ts';

/** What the game is waiting for. */
export interface Scene extends Pick<Prompt, 'status' | 'isTurn'> {
  /** A request is under way, so whatever was entered after it waits. */
  isBusy?: boolean;
  /** There are too few to start with yet, so a `start` that was not typed by hand waits. */
  isAlone?: boolean;
  /** The player has no more moves to make, so those that are left over will never be played. */
  isWatching?: boolean;
  /** The person hosts without playing, so a move has no turn to wait for, and `again` waits for the end. */
  onlyHosts?: boolean;
  /** The game has ended and another could follow, so the end of input is the end of the evening. */
  isOver?: boolean;
  /** The commands, besides quitting, that apply now. */
  offers?: CommandWord[];
}

/** An `undo` acts on the queue, so it never waits in it. */
type Queued = Exclude<Entry, { type: 'undo' }> & { isUrgent?: boolean };

function isDue(entry: Queued, { isTurn, isBusy, isAlone, onlyHosts, isOver }: Scene): boolean {
  if (entry.type === 'move') return isTurn || Boolean(onlyHosts);
  if (entry.isUrgent) return true;
  if (entry.type === 'start' && isAlone) return false;
  if (entry.type === 'again' && onlyHosts && !isOver) return false;
  return !isBusy;
}

/** Lines closer together than this were pasted, or come from a key that is held or has bounced. */
const BURST_MS = 250;

const MOST_SHOWN_AHEAD = 6;

/** A long queue is cut in the middle, so that both the next move and the one that Backspace would take are in sight. */
function listed(moves: string[]): string {
  if (moves.length <= MOST_SHOWN_AHEAD) return moves.join(', ');
  const first = moves.slice(0, 3);
  return `${first.join(', ')}, ${moves.length - first.length - 1} more, then ${moves.at(-1)}`;
}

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
  #queue: Queued[] = [];
  #scene: (() => Scene) | undefined;
  #wake = () => {};
  #lineAt = -Infinity;
  #isLoneEnter = false;
  /** The question that is waiting for a yes or a no. */
  #question: (Question & { command: Leaving }) | undefined;
  #hasEnded = false;
  #isClosed = false;

  /** `questionFor` gives what a terminal asks before it resigns or cancels, if anything. */
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly questionFor: (command: Leaving) => Question | undefined = () => undefined,
  ) {
    this.#menu = this.hasMenu ? new Menu(this.#editor, vocabulary.rules, () => this.#prompt()) : undefined;
    process.once('SIGINT', () => this.close());
    process.stdin.prependListener('data', (chunk) => {
      this.#isLoneEnter = /^\r?\n?$/.test(String(chunk));
    });
    // This listens ahead of readline, after which a line that Backspace has just emptied would look empty already.
    if (this.hasMenu) process.stdin.prependListener('keypress', (_, key) => this.#press(key));
    this.#editor.on('line', (line) => this.#enter(line));
    this.#editor.on('close', () => {
      // On a terminal this is Ctrl-C or Ctrl-D, which stop at once. A pipe's lines are played first.
      if (this.hasMenu) this.close();
      this.#hasEnded = true;
      this.refresh();
    });
  }

  /** The next move or command that `scene` allows. Ctrl-C, the end of input and `close` all come as quitting. */
  async next(scene: () => Scene): Promise<Exclude<Entry, { type: 'fault' | Aid }>> {
    this.#scene = scene;
    try {
      while (!this.#isClosed) {
        const now = scene();
        const at = this.#placeOfNext(now);
        const entry = this.#queue.at(at);
        if (!entry && this.#hasEnded && (now.isTurn || now.isOver)) break;
        if (entry && isDue(entry, now)) {
          this.#queue.splice(at, 1);
          if (entry.type === 'fault') this.say(entry.message, console.error);
          else if (entry.type === 'help') this.#help(now);
          else return entry;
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

  /**
   * Entries are taken in order, except that a `start` passes the moves that could never be played without it.
   * So do `help`, `people` and `remove` among them, which would otherwise hold that `start` back.
   */
  #placeOfNext({ offers }: Scene): number {
    if (!offers?.includes('start')) return 0;
    const firstOther = this.#queue.findIndex(({ type }) => type !== 'move');
    const passes = ['start', 'help', 'people', 'remove'].includes(this.#queue[firstOther]?.type);
    return passes ? firstOther : 0;
  }

  #enter(line: string): void {
    const isByHand = this.hasMenu && Date.now() - this.#lineAt > BURST_MS;
    this.#lineAt = Date.now();
    const typed = this.#menu?.takePick(line) ?? line.trim();
    // Enter alone takes the marked gesture, but a pasted blank line or a held key must not.
    const isDefault = isByHand && this.#isLoneEnter && (this.#question || this.#scene?.().isTurn);
    const entry = typed || isDefault ? this.#interpret(typed) : undefined;
    if (!entry) return;
    if (entry.type === 'undo') {
      this.#undo();
      return;
    }
    // Someone who pasted moves and is tired of waiting must not find their command stuck behind them.
    if (isByHand && entry.type !== 'move') this.#queue.unshift({ ...entry, isUrgent: true });
    else this.#queue.push(entry);
    // A pipe may be endless.
    if (!this.hasMenu && this.#queue.length > MAX_ROUNDS) this.#editor.pause();
    this.refresh();
  }

  #press({ name }: Key): void {
    if (this.#question) return;
    if (name === 'backspace' && this.#editor.line === '') this.#takeBackLast();
    if (name === 'escape') this.#queue = this.#queue.filter(({ type }) => type !== 'move');
    this.refresh();
  }

  #undo(): void {
    if (!this.#takeBackLast()) this.say('No move is waiting to be played.', console.error);
    this.refresh();
  }

  /** Says whether there was a move to take back. */
  #takeBackLast(): boolean {
    const at = this.#queue.findLastIndex(({ type }) => type === 'move');
    if (at >= 0) this.#queue.splice(at, 1);
    return at >= 0;
  }

  #help({ offers = [] }: Scene): void {
    const aids: Aid[] = this.hasMenu ? ['undo', 'help'] : ['help'];
    for (const line of helpLines(this.vocabulary.rules, [...offers, ...aids, 'quit'])) this.say(line);
  }

  #interpret(typed: string): Entry | undefined {
    if (this.#question) {
      const { command, afterNo } = this.#question;
      this.#question = undefined;
      return isYes(typed) ? { type: command } : { type: 'fault', message: afterNo };
    }
    const entry = interpret(this.vocabulary, typed || this.vocabulary.rules.gestures[0]);
    // How far a pipe has been read is a matter of timing, so there `undo` is a wrong line like any other.
    if (entry.type === 'undo' && !this.hasMenu) return unmatched(this.vocabulary.rules, typed);
    const command = entry.type;
    if ((command !== 'resign' && command !== 'cancel') || !process.stdin.isTTY) return entry;
    const question = this.questionFor(command);
    if (!question) return entry;
    this.#question = { ...question, command };
    if (!this.hasMenu) console.error(question.text);
    return undefined;
  }

  #prompt(): Prompt | undefined {
    if (!this.#scene || this.#isClosed) return undefined;
    const { status, isTurn, isWatching, offers = [] } = this.#scene();
    if (this.#question) return { status, isTurn: false, hint: this.#question.text };
    const { rules } = this.vocabulary;
    const ahead = this.#queue.flatMap((entry) => (entry.type === 'move' ? entry.gesture : []));
    const ways = [
      isTurn && 'a gesture (or ↑ ↓)',
      ...offers.map((command) => spelling(rules, command)),
      `${spelling(rules, 'quit')} to stop`,
    ];
    const hint = `Enter ${ways.filter(Boolean).join(', or ')}.`;
    if (ahead.length === 0 || isWatching) return { status, isTurn, hint };
    const howToUndo = `Backspace or ${spelling(rules, 'undo')} takes back the last move, and Escape all of them.`;
    return { status: [...status, `To play next: ${listed(ahead)}.`], isTurn, hint: `${hint} ${howToUndo}` };
  }
}
