// Everything that can be asked of the ledger, and what each command comes to.
import type { Rules } from '../../core/rules.ts';
import type { RatingRow } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import { type Decision, decide, type MatchCommand } from '../match/decide.ts';
import type { MatchRecord } from '../match/record.ts';
import { type PairingCommand, pair } from '../pairing/pairing.ts';
import { type PlayerCommand, playerWrites } from '../players/writes.ts';
import { resultWrites } from '../results/writes.ts';

export type Command = PlayerCommand | PairingCommand | (MatchCommand & { match: string });

/**
 * What is stored, as the commands before this one have left it. Asking for something that is not in memory stops
 * the command, which is run again once it is; so a command must do nothing but read and return.
 */
export interface Facts {
  readonly now: number;
  match(id: string): MatchRecord;
  rules(id: string): Rules;
  waitingIn(queue: string): string | undefined;
  /** The player's latest unfinished match from this queue. */
  seatIn(queue: string, player: string): string | undefined;
  rating(player: string, rules: string): RatingRow | undefined;
  /** Refuses when the player has too many unfinished matches to take another seat. */
  requireRoom(player: string): void;
}

/** A command's whole effect. The first decision's match is its answer. */
export interface Plan {
  decisions: Decision[];
  writes: Write[];
}

export function plan(command: Command, facts: Facts): Plan {
  if (command.type === 'sign-up') return { decisions: [], writes: playerWrites(command) };
  const apply = (match: MatchRecord, command: MatchCommand) =>
    decide(match, command, facts.now, facts.rules(match.rulesId));
  const decisions = 'match' in command ? [apply(facts.match(command.match), command)] : pair(command, facts, apply);

  const [{ match, events }] = decisions;
  const writes: Write[] = [];
  for (const event of events) {
    if (event.type === 'seated') {
      facts.requireRoom(event.player);
      const queue = match.origin.kind === 'quick' ? match.origin.queue : null;
      const row = { player_id: event.player, created_at: match.createdAt, match_id: match.id, queue };
      writes.push({ kind: 'addOpenSeat', row });
    } else if (event.type === 'finished') {
      writes.push(...resultWrites(match, facts));
      if (match.origin.kind === 'rematch' && !match.seats[1]) {
        decisions.push(apply(facts.match(match.origin.of), { type: 'note-rematch', rematch: null }));
      }
    }
  }
  return { decisions, writes };
}
