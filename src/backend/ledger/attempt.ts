import type { Rules } from '../../core/rules.ts';
import type { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, PoolRow, RatingRow } from '../../store/rows.ts';
import type { Facts } from '../commands/facts.ts';
import { isId } from '../ids.ts';
import type { BriefRound, MatchKeys, MatchRecord } from '../match/record.ts';
import { bundledRounds } from '../match/stored-rounds.ts';
import { unauthorized } from '../refusals.ts';
import type { WorkingMatch, WorkingPlayer } from './change.ts';
import type { WorkingSet } from './working-set.ts';

/** One run of one command: the facts that it gets, and a note of which guarded rows it has looked at. */
export class Attempt implements Facts {
  readonly now: number;
  readonly matchLimit: number;
  readonly matchesSeen: WorkingMatch[] = [];
  readonly playersSeen: WorkingPlayer[] = [];
  readonly #missesBefore: number;

  constructor(
    private readonly rows: WorkingSet,
    readonly hasLostRace: boolean,
  ) {
    this.now = rows.sources.now();
    this.matchLimit = rows.sources.matchLimit;
    this.#missesBefore = rows.misses;
  }

  /** Whether it has asked for anything that was not in memory. Whatever it has come to is then void. */
  get isIncomplete(): boolean {
    return this.rows.misses !== this.#missesBefore;
  }

  match(id: string): MatchRecord | undefined {
    const working = this.rows.match(id);
    if (working) this.matchesSeen.push(working);
    return working?.match;
  }

  matchWith(key: keyof MatchKeys, value: string): MatchRecord | undefined {
    const id = this.rows.matchIdWith(key, value);
    return id ? this.match(id) : undefined;
  }

  round(match: MatchRecord, round: number): BriefRound | undefined {
    if (round === match.last?.round) return match.last.gestures;
    const bundled = bundledRounds(match);
    return round > bundled ? match.recent[round - bundled - 1] : this.rows.bundledRound(match, round);
  }

  rules(id: string): Rules {
    const rules = this.rows.rules(id);
    if (!rules) throw new Error('There is no such rule set.');
    return rules;
  }

  offeredRulesId(name: string): string | null {
    return this.rows.sources.catalog.served(name)?.id ?? null;
  }

  offeredRules(): readonly Rules[] {
    return this.rows.sources.catalog.offered;
  }

  latestRulesId(name: string): string | null {
    this.rows.refreshCatalog(this.matchesSeen);
    return this.offeredRulesId(name);
  }

  isRuleFileElsewhere(id: string): boolean {
    return this.rows.sources.ruleFilesElsewhere().includes(id);
  }

  unknownRules(name: string): Refusal {
    return this.rows.sources.catalog.unknown(name, 'unknown-rules');
  }

  areRulesKept(id: string): boolean {
    return this.rows.areRulesKept(id);
  }

  pool(name: string): PoolRow | undefined {
    return this.rows.pool(name, this.matchesSeen);
  }

  player(id: string): PlayerRow | undefined {
    return this.#guardedPlayer(id)?.row;
  }

  playerWithAccount(account: string): PlayerRow | undefined {
    const id = this.rows.playerIdWith(account);
    const row = id ? this.player(id) : undefined;
    // The player may have been erased between the two reads.
    return row?.account === account ? row : undefined;
  }

  queuedMatchOf(player: string, queue: string): MatchRecord | undefined {
    const working = this.#guardedPlayer(player);
    if (!working) throw unauthorized();
    const id = working.queues.get(queue);
    const match = id ? this.match(id) : undefined;
    return match?.status === 'finished' ? undefined : match;
  }

  // Ratings are read only after their player, so that the stamp which guards them is never newer than they are.
  rating(player: string, pool: string, rules: string): RatingRow | undefined {
    return this.#guardedPlayer(player) && this.rows.rating(player, pool, rules);
  }

  ratings(player: string): RatingRow[] {
    return this.#guardedPlayer(player) ? this.rows.ratings(player) : [];
  }

  stateOf(player: string): string | undefined {
    return isId(player) ? this.rows.state(player) : undefined;
  }

  isAtMatchLimit(player: string): boolean {
    return this.matchLimit !== Infinity && this.rows.unfinishedCount(player) >= this.matchLimit;
  }

  #guardedPlayer(id: string): WorkingPlayer | undefined {
    const working = this.rows.player(id);
    if (working) this.playersSeen.push(working);
    return working;
  }
}
