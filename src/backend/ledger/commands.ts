// Everything that can be asked of the ledger, and what each command comes to.
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, RatingRow, SocketRow } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { type Decision, decide, type MatchCommand, quietly } from '../match/decide.ts';
import { attend } from '../match/presence.ts';
import { type MatchRecord, seatOf } from '../match/record.ts';
import { type Apply, type PairingCommand, pair } from '../pairing/pairing.ts';
import { type PlayerCommand, planPlayer } from '../players/commands.ts';
import { resultOf } from '../results/writes.ts';

/** Adds or deletes a row of `throwdown_sockets`. */
export interface SocketCommand {
  type: 'note-socket';
  row: SocketRow;
  isOpen: boolean;
}

export type Command = PlayerCommand | SocketCommand | PairingCommand | (MatchCommand & { match: string });

/**
 * What is stored, as the commands before this one have left it. Asking for something that is not in memory stops
 * the command, which is run again once it is; so a command must do nothing but read and return.
 */
export interface Facts {
  readonly now: number;
  find(id: string): MatchRecord | undefined;
  /** The same, but it refuses when there is none. */
  match(id: string): MatchRecord;
  rules(id: string): Rules;
  /** The newest match that has this key. */
  matchWith(key: 'slot' | 'pair' | 'request', value: string): MatchRecord | undefined;
  /** The player's unfinished match from this queue. */
  seatIn(queue: string, player: string): MatchRecord | undefined;
  /** What is decided from a player, or from their ratings, is written only if they have not changed since. */
  player(id: string): PlayerRow | undefined;
  playerWith(account: string): PlayerRow | undefined;
  rating(player: string, pool: string, rules: string): RatingRow | undefined;
  ratings(player: string): RatingRow[];
  /** Read with no such guard, so that a popular opponent's matches do not contend. */
  stateOf(player: string): string | undefined;
  /** Refuses when the player has too many unfinished matches to take another seat. */
  requireRoom(player: string): void;
}

/** A command's whole effect. Its answer is the first decision's match, or the player. */
export interface Plan {
  decisions: Decision[];
  player?: PlayerRow;
  writes: Write[];
  /** The answer instead, if the command is refused. */
  refusal?: Refusal;
  /** The command is to be run again once this is written. */
  again?: true;
}

const isPlayerCommand = (command: Command): command is PlayerCommand => !('match' in command || 'terms' in command);

export function plan(command: Command, facts: Facts): Plan {
  if (command.type === 'note-socket') {
    return { decisions: [], writes: [{ kind: command.isOpen ? 'putSocket' : 'dropSocket', row: command.row }] };
  }
  if (isPlayerCommand(command)) return { decisions: [], ...planPlayer(command, facts) };
  const apply = (match: MatchRecord, command: MatchCommand) =>
    decide(match, command, facts.now, facts.rules(match.rulesId));
  if (!('match' in command)) {
    const { decisions, again } = pair(command, facts, apply);
    return { decisions, again, writes: followUp(decisions, facts, apply) };
  }

  // Any request shows that its player is there, even one that is refused.
  const player =
    'player' in command && command.type !== 'leave' && command.type !== 'evict' ? command.player : undefined;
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
      if (match.origin.kind !== 'admin') facts.requireRoom(event.player);
      const queue = match.origin.kind === 'quick' ? match.origin.queue : null;
      const row = { player_id: event.player, created_at: match.createdAt, match_id: match.id, queue };
      writes.push({ kind: 'addOpenSeat', row });
    } else if (event.type === 'finished') {
      const { rows, ratingChanges } = resultOf(match, facts);
      writes.push(...rows);
      if (ratingChanges) decisions[0] = { match: { ...match, ratingChanges }, events };
      // Retention may have dropped the match before an offer.
      const before = match.origin.kind === 'rematch' && !match.seats[1] && facts.find(match.origin.of);
      if (before) decisions.push(apply(before, { type: 'note-rematch', rematch: null }));
    }
  }
  return writes;
}
