/**
 * The longest that a busy node waits after one commit before it starts the next. With the commit itself, a result then
 * shows within about 30 ms, which is two frames of a screen.
 */
const GAP_MS = 22;
/** Except in a steady stream of commands, a gap also ends once none has come for this long. */
const LULL_MS = 10;
/**
 * A gap ends early once this share of the commands that the last commit answered have been followed by another. It is
 * less than all, because some answers, such as the last of a match, are followed by nothing.
 */
const SHARE_TO_WAIT_FOR = 0.9;
/** After a gap that has gathered nothing, the next is tried only when commits have taken this long in all. */
const QUIET_SPELL_MS = 50;
/** A commit that answers more commands than this shows that the node is busy again. */
const MOST_COMMANDS_WHEN_QUIET = 2;

/** A gap that has run its whole length and gathered this many commands shows a steady stream of them. */
const FEWEST_COMMANDS_IN_STREAM = 8;

/** The wait that may follow a commit. */
interface Gap {
  endsAt: number;
  /** When it ends if no other command comes. */
  lullEndsAt: number;
  /** The ids of the matches and players that the commit was about. */
  subjects: ReadonlySet<string>;
  /** How many more commands about those would end the gap. */
  awaited: number;
  /** `idle` until a command has to wait, and `gathering` once another has joined that one. */
  use: 'idle' | 'waiting' | 'gathering';
}

export interface CommitSummary {
  tookMs: number;
  commandsAnswered: number;
  subjects: ReadonlySet<string>;
}

/**
 * Says when the next batch should start. A commit costs far more CPU than one more change in it, so a busy node leaves
 * a gap between commits for commands to gather in. The gap is skipped or cut short where it would gather nothing:
 *
 * - on a quiet node, where it would only delay a lone player;
 * - in a lull;
 * - when the clients each wait for an answer before they send again, and have all sent.
 */
export class Pacer {
  /** Whether commands keep coming from all sides, so that the gap is likely to run its whole length. */
  isStreaming = false;
  #gap: Gap | undefined;
  /** While this is above 0, the node counts as quiet. */
  #quietMsLeft = 0;

  /** How long the commands that are waiting should go on waiting. */
  msToWait(now: number): number {
    const gap = this.#gap;
    if (!gap || gap.awaited <= 0) return 0;
    const endsAt = Math.min(gap.endsAt, gap.lullEndsAt);
    if (now >= endsAt) return 0;
    if (gap.use === 'idle') gap.use = 'waiting';
    return endsAt - now;
  }

  /** Gives whether this command has ended the gap. */
  noteArrival(match: string | undefined, player: string | undefined, now: number): boolean {
    const gap = this.#gap;
    if (!gap) return false;
    if (now < gap.lullEndsAt) gap.lullEndsAt = now + this.#lullMs;
    if (gap.use === 'waiting') gap.use = 'gathering';
    const followsAnswer = gap.subjects.has(match ?? '') || gap.subjects.has(player ?? '');
    return followsAnswer && --gap.awaited <= 0;
  }

  noteCommit({ tookMs, commandsAnswered, subjects }: CommitSummary, now: number): void {
    const last = this.#gap;
    const ranItsLength = last !== undefined && last.awaited > 0 && last.lullEndsAt > last.endsAt;
    this.isStreaming = ranItsLength && commandsAnswered >= FEWEST_COMMANDS_IN_STREAM;

    const waitedInVain = last?.use === 'waiting';
    if (waitedInVain) this.#quietMsLeft = QUIET_SPELL_MS;
    this.#quietMsLeft = commandsAnswered > MOST_COMMANDS_WHEN_QUIET ? 0 : this.#quietMsLeft - tookMs;

    const awaited = Math.ceil(SHARE_TO_WAIT_FOR * commandsAnswered);
    const gap: Gap = { endsAt: now + GAP_MS, lullEndsAt: now + this.#lullMs, subjects, awaited, use: 'idle' };
    this.#gap = this.#quietMsLeft > 0 ? undefined : gap;
  }

  /** In a stream a lull is unlikely, and a process that dozes would have to keep waking to look for one. */
  get #lullMs(): number {
    return this.isStreaming ? GAP_MS : LULL_MS;
  }
}
