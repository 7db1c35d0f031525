import type { PlayerRow } from '../../store/rows.ts';
import type { Plan } from '../commands/facts.ts';
import { type Command, plan } from '../commands/plan.ts';
import type { Decision } from '../match/decision.ts';
import { assertValidChange } from '../match/invariants.ts';
import type { MatchRecord } from '../match/record.ts';
import type { Sender } from '../players/directory.ts';
import { type IdentityOf, NOBODY } from '../players/player.ts';
import { MatchView } from '../views/match-view.ts';
import { Attempt } from './attempt.ts';
import { PendingChange, type WorkingMatch } from './change.ts';
import { type MatchCache, type Sources, WorkingSet } from './working-set.ts';

/** What a command has come to. */
export interface CommandResult {
  /** The change that must be written before the command is answered. Without one, it can be answered at once. */
  change: PendingChange | undefined;
  match: WorkingMatch | undefined;
  player: PlayerRow | undefined;
  /** A refusal or a bug, which is the answer instead. */
  error: unknown;
  needsHouseMove: boolean;
  runAgain: boolean;
}

/** A command's plan, with a view of each of its matches. If it has thrown, the plan is empty. */
interface Planned {
  plan: Plan;
  views: MatchView[];
  error?: unknown;
}

/** The commands that share a commit. They are decided one after another in memory, each seeing those before it. */
export class Batch {
  readonly changes = new Set<PendingChange>();
  readonly #rows: WorkingSet;

  constructor(sources: Sources, cache: MatchCache) {
    this.#rows = new WorkingSet(sources, cache);
  }

  /** Runs a command, or says that it must be offered again: after `finishReads`, or to the next batch. */
  run(
    command: Command,
    sender: Sender | undefined,
    hasLostRace: boolean,
  ): CommandResult | 'after-reads' | 'next-batch' {
    const attempt = new Attempt(this.#rows, hasLostRace);
    const planned = this.#plan(command, sender, attempt);
    if (attempt.isIncomplete) return 'after-reads';

    // A write checks what may be stale, through its stamp. Any other answer must first read it from the database.
    const isWrite = this.#writesAnything(planned.plan);
    if (!isWrite && this.#reloadCachedMatches(attempt)) return 'after-reads';

    // Changes are never merged, so that a conflict undoes as little as it can.
    const seen = changesSeenBy(attempt);
    const makesClaim = this.#makesClaim(planned.plan);
    if (seen.length > 1 || (makesClaim && seen[0]?.hasClaim)) return 'next-batch';

    const change = seen[0] ?? (isWrite ? new PendingChange() : undefined);
    if (isWrite) this.#apply(planned.plan, attempt, change, makesClaim);
    return this.#resultOf(planned, change);
  }

  /** Waits for the rows that commands have asked for. Those of one kind come in one query. */
  finishReads(): Promise<void> {
    return this.#rows.finishReads();
  }

  #plan(command: Command, sender: Sender | undefined, attempt: Attempt): Planned {
    try {
      if (sender) this.#requireRightToAct(sender);
      const made = plan(command, attempt);
      for (const decision of made.decisions) {
        if (this.#isChanged(decision))
          assertValidChange(this.#rows.loadedMatch(decision.match.id)?.match, decision.match);
      }
      return {
        plan: made,
        views: made.decisions.map(({ match }) => this.#viewOf(match)),
        error: made.refusal,
      };
    } catch (error) {
      return { plan: { decisions: [], writes: [] }, views: [], error };
    }
  }

  /** This is checked each time that a command is decided, since a request may have waited long since its token came. */
  #requireRightToAct({ player, receivedAt }: Sender): void {
    const { directory } = this.#rows.sources;
    if (!directory.isUpToDate(player)) this.#rows.waitFor(directory.confirm(player));
    const objection = directory.objection(player, receivedAt);
    if (objection) throw objection;
  }

  /** Commands that leave a match as it is share its view, and with that the work of writing it out. */
  #viewOf(match: MatchRecord): MatchView {
    const working = this.#rows.loadedMatch(match.id);
    if (working?.match === match && working.view) return working.view;
    return new MatchView(match, this.#identityOf, working?.view ?? working?.stored?.view);
  }

  readonly #identityOf: IdentityOf = (player) => this.#rows.identity(player) ?? NOBODY;

  #isChanged({ match }: Decision): boolean {
    return match !== this.#rows.loadedMatch(match.id)?.match;
  }

  #writesAnything({ decisions, player, writes }: Plan): boolean {
    const changesPlayer = player !== undefined && player !== this.#rows.loadedPlayer(player.id)?.row;
    return writes.length > 0 || changesPlayer || decisions.some((decision) => this.#isChanged(decision));
  }

  #makesClaim({ decisions, writes }: Plan): boolean {
    const makesMatch = decisions.some(({ match }) => !this.#rows.loadedMatch(match.id));
    return makesMatch || writes.some(({ kind }) => kind === 'addAccount');
  }

  /** Gives whether there were any. A match that the batch is going to write needs no reload. */
  #reloadCachedMatches({ matchesSeen }: Attempt): boolean {
    const unchecked = matchesSeen.filter(({ mayBeStale, change }) => mayBeStale && !change);
    for (const { match } of unchecked) this.#rows.reloadMatch(match.id);
    return unchecked.length > 0;
  }

  /** Adds a plan to its change, and lets the later commands see it. */
  #apply({ decisions, player, writes }: Plan, attempt: Attempt, change: PendingChange, makesClaim: boolean): void {
    this.changes.add(change);
    change.hasClaim ||= makesClaim;
    for (const decision of decisions) {
      if (this.#isChanged(decision)) change.addMatch(this.#rows.setMatch(decision.match));
      change.events.push(...decision.events);
    }
    if (player) change.addPlayer(this.#rows.setPlayer(player));
    for (const seen of attempt.playersSeen) change.addPlayer(seen);
    for (const write of writes) {
      change.addWrite(write);
      this.#rows.noteWrite(write);
    }
  }

  #resultOf({ plan, views, error }: Planned, change: PendingChange | undefined): CommandResult {
    const matches = views.map((view) => {
      const working = this.#rows.loadedMatch(view.id);
      if (working) working.view = view;
      return working;
    });
    const needsHouseMove = plan.decisions[0]?.needsHouseMove ?? false;
    return { change, match: matches[0], player: plan.player, error, needsHouseMove, runAgain: plan.runAgain ?? false };
  }
}

/** The changes whose effects an attempt has seen. It may be written only together with them. */
function changesSeenBy({ matchesSeen, playersSeen }: Attempt): PendingChange[] {
  const changes: PendingChange[] = [];
  const note = ({ change }: { change?: PendingChange }) => {
    if (change && !changes.includes(change)) changes.push(change);
  };
  matchesSeen.forEach(note);
  playersSeen.forEach(note);
  return changes;
}
