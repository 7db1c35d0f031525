import { type ChildProcess, fork } from 'node:child_process';
import type { Request, SandboxMessage } from './messages.ts';

const NODE_OPTIONS = [
  '--experimental-vm-modules',
  '--experimental-import-meta-resolve',
  // A bot that needs more gets a process of its own, with Node's usual limit.
  '--max-old-space-size=512',
];

/** A process spends some of its time limit on starting, so an answer that comes near the limit is left to one. */
const SHARE_OF_LIMIT = 0.5;

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** How an attempt ended. A process that was stuck or died cannot say which bot was to blame. */
export type SandboxResult = Exclude<SandboxMessage, { type: 'alive' }> | { type: 'lost' };

/** A process that plays one match after another. It is started when needed, and replaced after any mishap. */
export class Sandbox {
  #child: ChildProcess | undefined;

  async play(request: Request): Promise<SandboxResult> {
    this.#child ??= this.#start();
    const result = await watch(this.#child, request);
    if (result.type !== 'played' || result.isWorn) this.close();
    return result;
  }

  close(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #start(): ChildProcess {
    const child = fork(new URL('./main.js', import.meta.url), {
      execArgv: NODE_OPTIONS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    running.add(child);
    const forget = () => {
      running.delete(child);
      if (this.#child === child) this.#child = undefined;
    };
    return child.on('exit', forget).on('error', forget);
  }
}

function watch(child: ChildProcess, request: Request): Promise<SandboxResult> {
  return new Promise((resolve) => {
    let silence: NodeJS.Timeout | undefined;
    const end = (result: SandboxResult) => {
      clearTimeout(silence);
      child.off('message', hear).off('close', lose).off('error', lose);
      resolve(result);
    };
    const lose = () => end({ type: 'lost' });
    const hear = (message: SandboxMessage) => {
      if (message.type !== 'alive') return end(message);
      clearTimeout(silence);
      silence = setTimeout(lose, request.fixture.answerSeconds * 1000 * SHARE_OF_LIMIT);
    };
    child.on('message', hear).on('close', lose).on('error', lose).send(request);
  });
}
