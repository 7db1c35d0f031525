// A command is decided by a pure function, from `Facts` to a `Plan`. The ledger provides the one and commits the other.
import type { Rules } from '../../core/rules.ts';
import type { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, PoolRow, RatingRow } from '../../store/rows.ts';
import type { Write } from '../../store/writes.ts';
import type { Decision } from '../match/decision.ts';
import type { BriefRound, MatchKeys, MatchRecord } from '../match/record.ts';

/**
 * What is stored, as the commands before this one in its batch have left it.
 *
 * A row that is not in memory yet looks as if it did not exist. The ledger notices that, throws away whatever the
 * command has returned or thrown, reads the row, and runs the command again. So a command must have no side effects.
 */
export interface Facts {
  readonly now: number;
  /** Whether the command has already been decided once, and its change refused. */
  readonly hasLostRace: boolean;

  /** A change that a command makes to a match is written only if the match has not changed since it was read. */
  match(id: string): MatchRecord | undefined;
  /** The newest match that has this key. */
  matchWith(key: keyof MatchKeys, value: string): MatchRecord | undefined;
  /** One of the match's decided rounds. */
  round(match: MatchRecord, round: number): BriefRound | undefined;
  rules(id: string): Rules;
  /** The id of the rule set that this node offers under a name. Another node's change takes a moment to reach it. */
  offeredRulesId(name: string): string | null;
  offeredRules(): readonly Rules[];
  /** The id under a name, as it was at some time after the matches that the command has looked at were read. */
  latestRulesId(name: string): string | null;
  /** Whether another node that is running was started with this rule set, as when files are added one node at a time. */
  isRuleFileElsewhere(id: string): boolean;
  unknownRules(name: string): Refusal;
  /** Whether the database has this rule set, and nobody has begun to delete it. */
  areRulesKept(id: string): boolean;
  /** A declared pool. It is read after the matches that the command has looked at, which `upkeep/seasons.ts` relies on. */
  pool(name: string): PoolRow | undefined;

  /** Whatever a command decides from these five is written only if the player has not changed since they were read. */
  player(id: string): PlayerRow | undefined;
  playerWithAccount(account: string): PlayerRow | undefined;
  /** The player's unfinished match from this queue. */
  queuedMatchOf(player: string, queue: string): MatchRecord | undefined;
  rating(player: string, pool: string, rules: string): RatingRow | undefined;
  ratings(player: string): RatingRow[];

  /** These two are read with no such guard, so that the matches of a popular opponent do not contend for one row. */
  stateOf(player: string): string | undefined;
  /** Whether the player has as many unfinished matches as they may. */
  isAtMatchLimit(player: string): boolean;
  readonly matchLimit: number;
}

/** A command's whole effect, which is written together or not at all. */
export interface Plan {
  /** The matches that it has decided about. The first is its answer. */
  decisions: Decision[];
  /** For a command about a player, the player as they are to be. It is the answer. */
  player?: PlayerRow;
  /** Any other rows. */
  writes: Write[];
  /** The answer instead, if the command is refused. */
  refusal?: Refusal;
  /** The plan only clears the way, and the command is to be run again once it is written. */
  runAgain?: true;
}
