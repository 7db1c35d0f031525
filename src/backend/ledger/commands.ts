// Everything that can be asked of the ledger, and what each command comes to.
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { RatingRow } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { type Decision, decide, type MatchCommand, quietly } from '../match/decide.ts';
import { attend } from '../match/presence.ts';
import { type MatchRecord, seatOf } from '../match/record.ts';
import { type Apply, type PairingCommand, pair } from '../pairing/pairing.ts';
import { type PlayerCommand, playerWrites } from '../players/writes.ts';
import { resultOf } from '../results/writes.ts';

export type Command = PlayerCommand | PairingCommand | (MatchCommand & { match: string });

/**
 * What is stored, as the commands before this one have left it. Asking for something that is not in memory stops
 * the command, which is run again once it is; so a command must do nothing but read and return.
 */
export interface Facts {
  readonly now: number;
  match(id: string): MatchRecord;
  rules(id: string): Rules;
  /** The newest match that has this key. */
  matchWith(key: 'slot' | 'pair' | 'request', value: string): MatchRecord | undefined;
  /** The player's unfinished match from this queue. */
  seatIn(queue: string, player: string): MatchRecord | undefined;
  mayPlay(player: string): boolean;
  rating(player: string, rules: string): RatingRow | undefined;
  /** Refuses when the player has too many unfinished matches to take another seat. */
  requireRoom(player: string): void;
}

/** A command's whole effect. The first decision's match is its answer. */
export interface Plan {
  decisions: Decision[];
  writes: Write[];
  /** The answer instead, if the command is refused. */
  refusal?: Refusal;
  /** The command is to be run again once this is written. */
  again?: true;
}

export function plan(command: Command, facts: Facts): Plan {
  if (command.type === 'sign-up') return { decisions: [], writes: playerWrites(command) };
  const apply = (match: MatchRecord, command: MatchCommand) =>
    decide(match, command, facts.now, facts.rules(match.rulesId));
  if (!('match' in command)) {
    const { decisions, again } = pair(command, facts, apply);
    return { decisions, again, writes: followUp(decisions, facts, apply) };
  }

  // Any request shows that its player is there, even one that is refused.
  const player = 'player' in command && command.type !== 'leave' ? command.player : undefined;
  const match = attend(facts.match(command.match), player, facts.now);
  try {
    const decisions = [apply(match, command)];
    if (command.type === 'preview' && player && !seatOf(match, player)) facts.requireRoom(player);
    return { decisions, writes: followUp(decisions, facts, apply) };
  } catch (error) {
    if (error instanceof Refusal) return { decisions: [quietly(match)], writes: [], refusal: error };
    throw error;
  }
}

/** Gives the rows that follow from the first decision's events, and adds to the decisions what else does. */
function followUp(decisions: Decision[], facts: Facts, apply: Apply): Write[] {
  const [{ match, events }] = decisions;
  const writes: Write[] = [];
  for (const event of events) {
    if (event.type === 'seated') {
      facts.requireRoom(event.player);
      const queue = match.origin.kind === 'quick' ? match.origin.queue : null;
      const row = { player_id: event.player, created_at: match.createdAt, match_id: match.id, queue };
      writes.push({ kind: 'addOpenSeat', row });
    } else if (event.type === 'finished') {
      const { rows, ratingChanges } = resultOf(match, facts);
      writes.push(...rows);
      if (ratingChanges) decisions[0] = { match: { ...match, ratingChanges }, events };
      if (match.origin.kind === 'rematch' && !match.seats[1]) {
        decisions.push(apply(facts.match(match.origin.of), { type: 'note-rematch', rematch: null }));
      }
    }
  }
  return writes;
}
