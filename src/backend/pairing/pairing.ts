// How matches begin. An invite, a place in the queue and a rematch offer are all waiting matches.
import { Refusal } from '../../protocol/codes.ts';
import { newInvite, newMatchIdentity } from '../ids.ts';
import type { Facts } from '../ledger/commands.ts';
import { type Decision, type MatchCommand, open, requireSeat } from '../match/decide.ts';
import type { MatchRecord, Origin, Terms } from '../match/record.ts';

export type BotSeating = Extract<MatchCommand, { type: 'seat-bot' }>;

export type PairingCommand =
  | { type: 'create'; player: string; terms: Terms; house: BotSeating | null }
  | { type: 'quick'; player: string; terms: Terms; queue: string }
  | { type: 'rematch'; player: string; terms: Terms; house: BotSeating | null; of: string };

type Apply = (match: MatchRecord, command: MatchCommand) => Decision;

export function pair(command: PairingCommand, facts: Facts, apply: Apply): Decision[] {
  const { player, terms } = command;
  const join = (match: MatchRecord) => [apply(match, { type: 'join', player })];
  function make(origin: Origin, house: BotSeating | null): Decision {
    const opened = open(newMatchIdentity(facts.now), player, terms, origin, facts.now);
    if (!house) return opened;
    const { match, events } = apply(opened.match, house);
    return { match, events: [...opened.events, ...events] };
  }

  switch (command.type) {
    case 'create':
      return [make(command.house ? { kind: 'bot' } : { kind: 'invite', code: newInvite() }, command.house)];
    case 'quick': {
      const { queue } = command;
      const id = facts.seatIn(queue, player) ?? facts.waitingIn(queue);
      return id ? join(facts.match(id)) : [make({ kind: 'quick', queue }, null)];
    }
    case 'rematch': {
      const old = facts.match(command.of);
      const offeredBy = requireSeat(old, player);
      if (old.status !== 'finished') throw new Refusal('not-finished', 'The match has not finished yet.');
      if (!old.seats[1]) throw new Refusal('not-started', 'The match never had an opponent.');
      const offer = old.rematch && facts.match(old.rematch.id);
      // Withdrawn between the two reads, an offer no longer stands.
      if (offer && offer.state.result?.by !== 'cancellation') return join(offer);
      const made = make({ kind: 'rematch', of: old.id }, command.house);
      return [made, apply(old, { type: 'note-rematch', rematch: { id: made.match.id, offeredBy } })];
    }
  }
}
