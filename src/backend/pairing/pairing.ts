// How matches begin. An invite, a challenge, a place in the queue and a rematch offer are all waiting matches.
import { Refusal } from '../../protocol/codes.ts';
import { newInvite, newMatchIdentity } from '../ids.ts';
import type { Facts } from '../ledger/commands.ts';
import { type Decision, type MatchCommand, type Opening, open, quietly } from '../match/decide.ts';
import { isOwnerAway, QUEUE_MS } from '../match/presence.ts';
import { type MatchRecord, type Origin, pairKey, requireSeat, type Terms } from '../match/record.ts';
import { banned, noSuchPlayer } from '../players/commands.ts';

export type BotSeating = Extract<MatchCommand, { type: 'seat-bot' }>;

interface Start {
  player: string;
  terms: Terms;
}

export type PairingCommand =
  | ({
      type: 'create';
      house: BotSeating | null;
      opponent?: string;
      waitMs?: number;
      request?: Opening['request'];
    } & Start)
  | ({ type: 'arrange'; opponent: string; origin: Origin; request: Opening['request'] } & Start)
  | ({ type: 'quick'; queue: string } & Start)
  | ({ type: 'rematch'; house: BotSeating | null; of: string } & Start);

export type Apply = (match: MatchRecord, command: MatchCommand) => Decision;

export const OFFER_MS = 86_400_000;
const COOLDOWN_MS = 60_000;

/** `again` means that the decisions only clear the way, and the command is to be run once more. */
export function pair(command: PairingCommand, facts: Facts, apply: Apply): { decisions: Decision[]; again?: true } {
  const { player, terms } = command;
  const join = (match: MatchRecord) => ({ decisions: [apply(match, { type: 'join', player })] });
  function make(
    origin: Origin,
    waitMs: number,
    seating: MatchCommand | null,
    request: Opening['request'] = null,
  ): Decision {
    const opened = open({ ...newMatchIdentity(facts.now), origin, request, owner: player, waitMs }, terms, facts.now);
    if (!seating) return opened;
    const { match, events } = apply(opened.match, seating);
    return { match, events: [...opened.events, ...events] };
  }

  switch (command.type) {
    case 'create': {
      const { house, opponent, request = null, waitMs = OFFER_MS } = command;
      const earlier = request && repeated(request, facts);
      if (earlier) return join(earlier);
      if (opponent !== undefined) requireChallengeable(player, opponent, facts);
      const origin: Origin =
        opponent === undefined
          ? house
            ? { kind: 'bot' }
            : { kind: 'invite', code: newInvite() }
          : { kind: 'challenge', for: opponent };
      return { decisions: [make(origin, waitMs, house, request)] };
    }
    case 'arrange': {
      const earlier = command.request && repeated(command.request, facts);
      if (earlier) return { decisions: [quietly(earlier)] };
      const states = [player, command.opponent].map((id) => facts.stateOf(id));
      if (states.some((state) => !state || state === 'erased')) throw noSuchPlayer();
      if (states.includes('banned')) throw banned();
      return {
        decisions: [make(command.origin, OFFER_MS, { type: 'join', player: command.opponent }, command.request)],
      };
    }
    case 'quick': {
      const own = facts.seatIn(command.queue, player);
      if (own) return join(own);
      const waiting = facts.matchWith('slot', command.queue);
      if (waiting?.status !== 'waiting')
        return { decisions: [make({ kind: 'quick', queue: command.queue }, QUEUE_MS, null)] };
      return isOwnerAway(waiting) ? { decisions: [apply(waiting, { type: 'withdraw' })], again: true } : join(waiting);
    }
    case 'rematch': {
      const old = facts.match(command.of);
      const offeredBy = requireSeat(old, player);
      if (old.status !== 'finished') throw new Refusal('not-finished', 'The match has not finished yet.');
      const other = old.seats[2 - offeredBy];
      if (!other) throw new Refusal('not-started', 'The match never had an opponent.');
      const offer = old.rematch && facts.find(old.rematch.id);
      // Withdrawn between the two reads, an offer no longer stands.
      if (offer && offer.state.result?.by !== 'cancellation') return join(offer);
      if (!command.house && facts.stateOf(other.id) !== 'active') throw noSuchPlayer();
      const made = make({ kind: 'rematch', of: old.id, for: command.house ? null : other.id }, OFFER_MS, command.house);
      return { decisions: [made, apply(old, { type: 'note-rematch', rematch: { id: made.match.id, offeredBy } })] };
    }
  }
}

/** The match that this very request has already made. */
function repeated({ key, settings }: NonNullable<Opening['request']>, facts: Facts): MatchRecord | undefined {
  const match = facts.matchWith('request', key);
  if (!match || match.request?.settings === settings) return match;
  throw new Refusal('invalid-request', 'requestId: was already used with other settings');
}

function requireChallengeable(player: string, opponent: string, facts: Facts): void {
  if (opponent === player) throw new Refusal('invalid-request', 'opponent: you cannot challenge yourself');
  if (facts.stateOf(opponent) !== 'active') throw noSuchPlayer();
  const last = facts.matchWith('pair', pairKey(player, opponent));
  if (last?.status === 'waiting')
    throw new Refusal('rate-limited', 'Your last challenge to them is still waiting.', 60);
  const rest = last?.cancelled && last.cancelled !== 'expired' ? (last.finishedAt ?? 0) + COOLDOWN_MS - facts.now : 0;
  if (rest > 0)
    throw new Refusal('rate-limited', 'Wait a minute before challenging them again.', Math.ceil(rest / 1000));
}
