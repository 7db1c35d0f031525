import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { Bot, Setting } from '../bots/strategy.ts';
import { describeUnknown } from '../core/names.ts';
import { type Entrant, isOutsider, type Outsider } from './entrant.ts';

const PATIENCE_MS = 5000;
/** Time to finish up after the match, before the program is killed. */
const FAREWELL_MS = 500;
const MOST_UNREAD = 2048;
const WINDOWS = process.platform === 'win32';

const running = new Set<Program>();
process.on('exit', () => {
  for (const program of running) program.kill();
});

export const botFault = (name: string, round: number, error: Error): string =>
  `The bot "${name}" failed in round ${round}: ${error.message}`;

/** A program ended, or never began, while it owed an answer. */
export class Death extends Error {}

/** One match of a program that speaks the `exec:` protocol. */
export class Program {
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable | null>;
  readonly #ended: Promise<void>;
  #next: string;
  #unread = '';
  #flooded = false;
  #death: string | undefined;
  #wake = () => {};

  constructor(
    { command, args }: Outsider,
    private readonly setting: Setting,
    /** Takes its standard error, which otherwise passes through. */
    onStderr?: (text: string) => void,
  ) {
    const { rules, rounds, random } = setting;
    const beats = Object.fromEntries(rules.gestures.map((gesture, a) => [gesture, rules.against(a, 1)]));
    const { name, gestures, draws } = rules.toJSON();
    this.#next = JSON.stringify({ name, gestures, beats, draws, rounds, seed: random.int(2 ** 30) });

    // A process group of its own, so that whatever the program starts is killed with it.
    const options = { shell: !args, detached: !WINDOWS };
    this.#child = onStderr
      ? spawn(command, args ?? [], options)
      : spawn(command, args ?? [], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    if (onStderr) this.#child.stderr?.setEncoding('utf8').on('data', onStderr);
    running.add(this);
    // Writing to a program that has died fails; its death is what gets reported.
    this.#child.stdin.on('error', () => {});
    let lines = 0;
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.#unread += text;
      lines += text.split('\n').length - 1;
      this.#flooded = this.#unread.length > MOST_UNREAD || lines > rounds + 1;
      if (this.#flooded) this.#child.stdout.pause();
      this.#wake();
    });
    this.#ended = new Promise((resolve) => {
      const died = (how: string) => {
        this.#death ??= how;
        this.#wake();
        resolve();
      };
      this.#child.on('error', (error) => died(`it could not be started (${error.message})`));
      // A child that it left behind would hold the pipe open, and with it the `close` event.
      this.#child.on('exit', () => this.kill());
      this.#child.on('close', (status, signal) => died(`it exited with ${signal ?? `status ${status}`}`));
    });
  }

  async choose(): Promise<number> {
    this.#child.stdin.write(`${this.#next}\n`);
    const line = await this.#readLine();
    const { rules } = this.setting;
    const gesture = rules.find(line);
    if (gesture === undefined) throw new Error(describeUnknown('gesture', line.trim(), rules.gestures));
    return gesture;
  }

  observe(_: number, theirs: number): void {
    this.#next = this.setting.rules.gestures[theirs];
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    const timer = setTimeout(
      () => {
        this.kill();
        this.#child.stdout.destroy();
        this.#child.stderr?.destroy();
      },
      this.#flooded ? 0 : FAREWELL_MS,
    );
    await this.#ended;
    clearTimeout(timer);
  }

  kill(): void {
    const { pid } = this.#child;
    if (!running.delete(this) || pid === undefined) return;
    try {
      process.kill(WINDOWS ? pid : -pid, 'SIGKILL');
    } catch {
      // Nothing of it was left to kill.
    }
  }

  async #readLine(): Promise<string> {
    let silent = false;
    const timer = setTimeout(() => {
      silent = true;
      this.#wake();
    }, PATIENCE_MS);
    try {
      for (;;) {
        if (this.#flooded) throw new Error('it sent a flood of output; answer with one line a round');
        const end = this.#unread.indexOf('\n');
        if (end >= 0) {
          const line = this.#unread.slice(0, end);
          this.#unread = this.#unread.slice(end + 1);
          return line;
        }
        if (this.#death) throw new Death(this.#death);
        if (silent)
          throw new Error('no answer for 5 seconds; does it end each answer with a newline and flush its output?');
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Starts an entrant for one match. Close the result afterwards if it is a `Program`. */
export const startBot = (entrant: Entrant, setting: Setting): Bot | Program =>
  isOutsider(entrant) ? new Program(entrant, setting) : entrant.create(setting);
