import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Bot, Setting } from '../bots/strategy.ts';
import { ANSWER_SECONDS, type Entrant, isOutsider, type Outsider } from './entrant.ts';
import { openingLine, readGesture } from './lines.ts';
import type { Listener } from './named-output.ts';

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

/** An outside bot in one match. Unlike a built-in one, it must be waited for, may fail, and must be closed. */
export interface OutsidePlayer {
  choose(): Promise<number>;
  observe(mine: number, theirs: number): void;
  close(): Promise<void>;
}

export type Player = Bot | OutsidePlayer;

/** One match of a program that speaks the `exec:` protocol. */
export class Program implements OutsidePlayer {
  readonly #child: ChildProcessByStdio<Writable, Readable, Readable | null>;
  readonly #ended: Promise<void>;
  readonly #isModule: boolean;
  #next: string;
  #chosen: number | undefined;
  #unread = '';
  #flooded = false;
  #death: string | undefined;
  #wake = () => {};

  constructor(
    { command, args, module }: Outsider,
    private readonly setting: Setting,
    private readonly answerSeconds = ANSWER_SECONDS,
    /** Takes its standard error until its input is closed. Without one, all of it passes through. */
    private listener?: Listener,
  ) {
    this.#isModule = module !== undefined;
    this.#next = openingLine(setting);

    // A process group of its own, so that whatever the program starts is killed with it.
    const options = { shell: !args, detached: !WINDOWS };
    this.#child = listener
      ? spawn(command, args ?? [], options)
      : spawn(command, args ?? [], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => this.listener?.write(text));
    running.add(this);
    // Writing to a program that has died fails; its death is what gets reported.
    this.#child.stdin.on('error', () => {});
    let lines = 0;
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.#unread += text;
      lines += text.split('\n').length - 1;
      this.#flooded = this.#unread.length > MOST_UNREAD || lines > setting.rounds + 1;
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

  /** Whether it has printed a line that it has not yet been asked for. */
  get isAhead(): boolean {
    return this.#unread.includes('\n');
  }

  async choose(): Promise<number> {
    this.#child.stdin.write(`${this.#next}\n`);
    this.#chosen = readGesture(this.setting.rules, await this.#readLine());
    return this.#chosen;
  }

  /** Gives it time to print whatever it has left to print, without asking for more. Throws at a flood. */
  async hearOut(mostMs: number): Promise<void> {
    await this.#readUntil(() => false, mostMs);
  }

  observe(mine: number, theirs: number): void {
    const { gestures } = this.setting.rules;
    // The `exec:` protocol has no way to tell a program that its own gesture was not the one it chose.
    const needsCorrection = this.#isModule && mine !== this.#chosen;
    this.#next = needsCorrection ? `${gestures[theirs]}\t${gestures[mine]}` : gestures[theirs];
  }

  async close(): Promise<void> {
    await this.#stopListening();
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

  /** Many programs meet the end of their input with a crash report, which says nothing about their match. */
  async #stopListening(): Promise<void> {
    if (!this.listener) return;
    // What it printed before its last answer is in another pipe, which a whole turn of the event loop is sure to read.
    await setImmediate();
    await setImmediate();
    this.listener?.end?.();
    this.listener = undefined;
  }

  #describeSilence(): string {
    const silence = `no answer for ${this.answerSeconds} ${this.answerSeconds === 1 ? 'second' : 'seconds'}`;
    return this.#isModule ? silence : `${silence}; does it end each answer with a newline and flush its output?`;
  }

  async #readLine(): Promise<string> {
    await this.#readUntil(() => this.isAhead, this.answerSeconds * 1000);
    const end = this.#unread.indexOf('\n');
    if (end < 0) throw new Error(this.#death ?? this.#describeSilence());
    const line = this.#unread.slice(0, end);
    this.#unread = this.#unread.slice(end + 1);
    return line;
  }

  /** Takes in its output until there is enough, the program has ended or the time is up. Throws at a flood. */
  async #readUntil(isEnough: () => boolean, mostMs: number): Promise<void> {
    let isTimeUp = false;
    const timer = setTimeout(async () => {
      // After a pause of this process the timer fires first, so the pipe is read once more before giving up.
      await setImmediate();
      isTimeUp = true;
      this.#wake();
    }, mostMs);
    while (!(isEnough() || this.#flooded || this.#death || isTimeUp)) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    clearTimeout(timer);
    if (this.#flooded) throw new Error('it sent a flood of output; answer with one line a round');
  }
}

/** Starts an entrant for one match. Close the result afterwards if it is a `Program`. */
export const startBot = (entrant: Entrant, setting: Setting, answerSeconds?: number): Bot | Program =>
  isOutsider(entrant) ? new Program(entrant, setting, answerSeconds) : entrant.create(setting);
