import { clearScreenDown, type Interface, type Key, moveCursor } from 'node:readline';
import stringWidth from 'string-width';
import { emojiOf } from '../../core/display.ts';
import { printable } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { fold } from '../width.ts';
import { matching } from './entry.ts';

export interface Prompt {
  /** The lines above the gestures. */
  status: string[];
  /** Whether a gesture is wanted now, and so whether they are listed. */
  isTurn: boolean;
  hint: string;
}

const MOST_LISTED = 8;
/** Often enough for a clock in seconds to look even. */
const TICK_MS = 200;

const columns = () => process.stdout.columns || 80;

/** The prompt at the foot of a terminal. Readline edits the line, and this draws it, under a list for the arrows. */
export class Menu {
  readonly #timer = setInterval(() => this.draw(), TICK_MS).unref();
  #drawn: string[] = [];
  #cursor = 0;
  /** Where the arrows have led, and in the list for which text. */
  #arrowed: { at: number; typed: string } | undefined;

  constructor(
    private readonly editor: Interface,
    private readonly rules: Rules,
    private readonly prompt: () => Prompt | undefined,
  ) {
    process.stdin.on('keypress', (_, key) => this.#press(key)).on('data', () => this.draw());
    // At Ctrl-Z readline hands the screen to the shell at once, and it comes back paused.
    process.stdin.prependListener('keypress', (_, { ctrl, name }: Key) => ctrl && name === 'z' && this.erase());
    editor.on('SIGCONT', () => editor.resume());
  }

  /** The gesture that the arrows have picked for the line just entered, if they have. */
  takePick(typed: string): string | undefined {
    const arrowed = this.#arrowed;
    this.#arrowed = undefined;
    return arrowed?.typed === typed ? matching(this.rules, typed)[arrowed.at] : undefined;
  }

  draw(): void {
    const prompt = this.prompt();
    const { line, cursor } = this.editor;
    // The last column stays empty, since terminals differ on where the cursor goes from there.
    const lines = prompt ? this.#lines(prompt).flatMap((text) => fold(printable(text), columns() - 1)) : [];
    if (cursor === this.#cursor && lines.join('\n') === this.#drawn.join('\n')) return;
    this.erase();
    process.stdout.write(lines.join('\n'));
    moveCursor(process.stdout, -stringWidth(printable(line.slice(cursor))), 0);
    [this.#drawn, this.#cursor] = [lines, cursor];
  }

  erase(): void {
    if (this.#drawn.length === 0) return;
    // Counted now, because a window that has been narrowed has wrapped the lines again.
    const rows = this.#drawn.reduce((sum, line) => sum + (Math.ceil(stringWidth(line) / columns()) || 1), 0);
    moveCursor(process.stdout, -columns(), 1 - rows);
    clearScreenDown(process.stdout);
    this.#drawn = [];
  }

  close(): void {
    clearInterval(this.#timer);
    this.erase();
  }

  #lines({ status, isTurn, hint }: Prompt): string[] {
    const { found, marked } = this.#list();
    // A prompt taller than the window could not be erased.
    const spare = (process.stdout.rows || 24) - fold([...status, hint].join('\n'), columns() - 1).length - 3;
    const room = Math.max(1, Math.min(MOST_LISTED, spare));
    const from = Math.max(0, marked - room + 1);
    const list = found
      .map((gesture, at) => `${at === marked ? '●' : '○'} ${this.#label(gesture)}`)
      .slice(from, from + room);
    if (found.length > room) list.push(`  and ${found.length - room} more`);
    return [...status, ...(isTurn ? list : []), hint, `> ${this.editor.line}`];
  }

  /** The emoji comes last, because terminals differ on the width of some, and the names would then not line up. */
  #label(gesture: string): string {
    const emoji = emojiOf(this.rules, gesture);
    return emoji === undefined || emoji === gesture ? gesture : `${gesture} ${emoji}`;
  }

  /** `marked` is what Enter would play, or -1. */
  #list(): { found: string[]; marked: number } {
    const { line } = this.editor;
    const found = matching(this.rules, line);
    return { found, marked: this.#arrowed?.at ?? (line === '' || found.length === 1 ? 0 : -1) };
  }

  #press({ name }: Key): void {
    if (this.#arrowed?.typed !== this.editor.line) this.#arrowed = undefined;
    if ((name !== 'up' && name !== 'down') || !this.prompt()?.isTurn) return;
    const { found, marked } = this.#list();
    const at = name === 'down' ? marked + 1 : Math.max(0, marked) - 1 + found.length;
    if (found.length > 0) this.#arrowed = { at: at % found.length, typed: this.editor.line };
  }
}
