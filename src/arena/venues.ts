import { Tinypool } from 'tinypool';
import type { BySeat } from '../core/match.ts';
import type { Rules } from '../core/rules.ts';
import { type Entrant, isOutsider } from './entrant.ts';
import { namedOutput } from './named-output.ts';
import { Program } from './program.ts';
import { Sandbox } from './sandbox/sandbox.ts';
import { type Fixture, type MatchOutcome, playFixture, portable, type Series } from './series.ts';
import type { Contender } from './simulate.ts';

const moduleOf = (bot: Entrant) => (isOutsider(bot) ? (bot.module ?? null) : null);

/** Gives an outside bot a process, and puts its name to what it prints. */
function inProcess(bot: Entrant, { answerSeconds }: Fixture): Contender {
  if (!isOutsider(bot)) return bot;
  const output = namedOutput(bot.name, (text) => process.stderr.write(text));
  return { name: bot.name, start: (setting) => new Program(bot, setting, answerSeconds, output) };
}

/**
 * Plays each series in the quickest place that suits its bots: a thread for two built-in bots, a sandbox for modules,
 * and otherwise a process for each outside bot. The place does not change a result.
 */
export class Venues {
  #threads: Tinypool | undefined;
  readonly #idleSandboxes: Sandbox[] = [];
  readonly #unfitBots = new Set<Entrant>();
  readonly #unfitPairs = new Set<number>();

  constructor(
    private readonly rules: Rules,
    private readonly workers: number,
    /** When the check of the entrants began. A module whose files have changed since then gets a process. */
    private readonly checkedAt: number,
  ) {}

  async play(bots: BySeat<Entrant>, series: Series): Promise<MatchOutcome[]> {
    if (!bots.some(isOutsider)) return this.#playOnThread(series);
    const outcomes: MatchOutcome[] = [];
    for (let match = series.match; match < series.to; match++) {
      outcomes.push(await this.#playOutsiders(bots, { ...series, match }));
    }
    return outcomes;
  }

  /** Call this once every `play` has ended. */
  async close(): Promise<void> {
    for (const sandbox of this.#idleSandboxes) sandbox.close();
    await this.#threads?.destroy();
  }

  #playOnThread(series: Series): Promise<MatchOutcome[]> {
    this.#threads ??= new Tinypool({
      filename: new URL('./series.js', import.meta.url).href,
      minThreads: this.workers,
      maxThreads: this.workers,
      workerData: portable(this.rules),
    });
    return this.#threads.run(series);
  }

  async #playOutsiders(bots: BySeat<Entrant>, fixture: Fixture): Promise<MatchOutcome> {
    // Processes are started from this thread, which hears Ctrl-C and so can kill them.
    const inProcesses = () =>
      playFixture(this.rules, [inProcess(bots[0], fixture), inProcess(bots[1], fixture)], fixture);
    const needsProcess = (bot: Entrant) => isOutsider(bot) && (!bot.module || this.#unfitBots.has(bot));
    if (bots.some(needsProcess) || this.#unfitPairs.has(fixture.pair)) return inProcesses();

    const sandbox = this.#idleSandboxes.pop() ?? new Sandbox();
    const modules = [moduleOf(bots[0]), moduleOf(bots[1])] as const;
    const attempt = await sandbox.play({ rules: portable(this.rules), fixture, modules, checkedAt: this.checkedAt });
    this.#idleSandboxes.push(sandbox);
    if (attempt.type === 'played') {
      if (attempt.printed) process.stderr.write(attempt.printed);
      return attempt.outcome;
    }
    if (attempt.type === 'failed') return inProcesses();
    if (attempt.type === 'unfit') {
      this.#unfitBots.add(bots[attempt.seat]);
      return inProcesses();
    }

    // The sandbox was stuck or died. Playing the match again in processes shows whose doing that was, if anyone's.
    this.#unfitPairs.add(fixture.pair);
    const outcome = await inProcesses();
    for (const [seat, fault] of outcome.faults.entries()) if (fault !== null) this.#unfitBots.add(bots[seat]);
    return outcome;
  }
}
