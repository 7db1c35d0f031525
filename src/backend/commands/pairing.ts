// How matches begin. An invite, a challenge, a place in the queue and a rematch offer are all waiting matches.
import { otherSeat, type Seat } from '../../core/seats.ts';
import { Refusal } from '../../protocol/codes.ts';
import { isId, newInvite } from '../ids.ts';
import type { SeatBot } from '../match/decide.ts';
import { withNoEvents } from '../match/decision.ts';
import { kindOf } from '../match/kind.ts';
import { hasStarted, type MatchRecord, type Origin, pairKey, type RequestMark, requireSeat } from '../match/record.ts';
import { banned, noSuchPlayer, opponentIsGone } from '../refusals.ts';
import { refuseIfNameIsTaken } from '../rules/own.ts';
import { type AskedSettings, poolOf } from '../settings/match.ts';
import { isClosed, poolClosed } from '../settings/pool.ts';
import type { Facts, Plan } from './facts.ts';
import { apply, requireMatch } from './match.ts';
import { joinOf, OFFER_MS, planJoin, planNewMatch } from './new-match.ts';
import { planAnotherGo, refuseIfRemovedFromNewest } from './next-game.ts';

interface Pairing {
  /** Who has seat 1, if the command makes a match. */
  player: string;
  settings: AskedSettings;
}

/** A match against a bot, a challenge to an opponent, or with neither an invite. */
interface Create extends Pairing {
  type: 'create';
  bot: SeatBot | null;
  opponent: string | undefined;
  hostPlays: boolean;
  waitMs: number;
  request: RequestMark | null;
}

/** The studio starts a match between players of its choice. */
interface Arrange extends Pairing {
  type: 'arrange';
  /** Who has seat 2, and in a group the seats after that. */
  others: string[];
  origin: Origin;
  request: RequestMark | null;
}

interface Rematch extends Pairing {
  type: 'rematch';
  of: string;
  bot: SeatBot | null;
}

export type PairingCommand = Create | Arrange | Rematch;

/** After an offer has been turned down, the same player cannot make the same opponent another for this long. */
const COOLDOWN_MS = 60_000;

export function planCreate(
  { player, settings, bot, opponent, hostPlays, waitMs, request }: Create,
  facts: Facts,
): Plan {
  // A repeat is rare, and the unique index on `request` refuses it. So the earlier match is looked for only then, or if
  // the request might be refused before it gets that far.
  const mayBeRefused =
    opponent !== undefined || settings.rulesId === null || settings.ownRules || facts.isAtMatchLimit(player);
  const earlier = facts.hasLostRace || mayBeRefused ? madeEarlierBy(request, facts) : undefined;
  if (earlier) return planJoin(earlier, player, facts);

  if (settings.ownRules) refuseIfNameIsTaken(settings.rules, facts.offeredRules());
  let origin: Origin = { kind: 'bot' };
  if (opponent !== undefined) {
    // Another node may have just carried out a copy of this request, and its challenge is then the answer.
    const last = isId(opponent) ? facts.matchWith('pair', pairKey('challenge', player, opponent)) : undefined;
    if (last && isSameRequest(last.request, request)) return planJoin(last, player, facts);
    requireChallengeable(player, opponent, last, facts);
    origin = { kind: 'challenge', for: opponent };
  } else if (!bot) {
    origin = { kind: 'invite', code: newInvite() };
  }
  return planNewMatch({ owner: player, settings, origin, waitMs, request, hostPlays }, bot ? [bot] : [], facts);
}

export function planArrange({ player, others, settings, origin, request }: Arrange, facts: Facts): Plan {
  const earlier = madeEarlierBy(request, facts);
  if (earlier) return { decisions: [withNoEvents(earlier)], writes: [] };

  const pool = settings.rated ? poolOf(origin) : null;
  if (pool !== null && isClosed(facts.pool(pool), facts.now)) throw poolClosed();
  const states = [player, ...others].map((id) => facts.stateOf(id));
  if (states.some((state) => !state || state === 'erased')) throw noSuchPlayer();
  if (states.includes('banned')) throw banned();
  return planNewMatch({ owner: player, settings, origin, waitMs: OFFER_MS, request }, others.map(joinOf), facts);
}

export function planRematch({ player, settings, of, bot }: Rematch, facts: Facts): Plan {
  const old = requireMatch(of, facts);
  const isGroup = kindOf(old).hasLobby;
  if (isGroup) refuseIfRemovedFromNewest(old, player, facts);
  const offeredBy = requireSeat(old, player);
  if (old.status !== 'finished') throw new Refusal('not-finished', 'The match has not finished yet.');
  if (!hasStarted(old)) throw new Refusal('not-started', 'The match never started.');
  if (isGroup) return planAnotherGo(old, player, settings, facts);

  const offer = old.rematch && facts.match(old.rematch.id);
  // The offer may have been withdrawn between the reads of the two matches.
  if (offer && offer.state.result?.by !== 'cancellation') return planJoin(offer, player, facts);

  const origin = rematchOrigin(old, offeredBy, facts);
  const plan = planNewMatch(
    { owner: player, settings, origin, waitMs: OFFER_MS, request: null },
    bot ? [bot] : [],
    facts,
  );
  const [{ match }] = plan.decisions;
  plan.decisions.push(apply(old, { type: 'note-rematch', rematch: { id: match.id, offeredBy } }, facts));
  return plan;
}

function rematchOrigin(old: MatchRecord, offeredBy: Seat, facts: Facts): Origin {
  const rematch = { kind: 'rematch', of: old.id, for: null } as const;
  const opponent = old.seats[otherSeat(offeredBy) - 1];
  if (opponent.kind === 'bot') return rematch;
  if (facts.stateOf(opponent.id) !== 'active') throw opponentIsGone();
  const last = facts.matchWith('pair', pairKey('rematch', old.seats[offeredBy - 1].id, opponent.id));
  // Someone who has declined, and has since played them again, has changed their mind.
  const isDeclined = last?.cancelled === 'declined' && last.createdAt > old.createdAt;
  if (isDeclined) requireCooledDown(last, 'offering them another rematch', facts);
  return { ...rematch, for: opponent.id };
}

/** The match that this very request has already made. */
function madeEarlierBy(request: RequestMark | null, facts: Facts): MatchRecord | undefined {
  if (!request) return undefined;
  const match = facts.matchWith('request', request.key);
  if (!match || match.request?.settings === request.settings) return match;
  throw new Refusal('invalid-request', 'requestId: was already used with other settings');
}

const isSameRequest = (one: RequestMark | null, other: RequestMark | null): boolean =>
  one !== null && one.key === other?.key && one.settings === other.settings;

/** `last` is the player's last challenge to this opponent. */
function requireChallengeable(player: string, opponent: string, last: MatchRecord | undefined, facts: Facts): void {
  if (opponent === player) throw new Refusal('invalid-request', 'opponent: you cannot challenge yourself');
  if (facts.stateOf(opponent) !== 'active') throw opponentIsGone();
  if (last?.status === 'waiting') {
    throw new Refusal('rate-limited', 'Your last challenge to them is still waiting.', 60);
  }
  const wasCalledOff = last?.cancelled === 'declined' || last?.cancelled === 'withdrawn';
  if (wasCalledOff) requireCooledDown(last, 'challenging them again', facts);
}

function requireCooledDown({ finishedAt }: MatchRecord, doing: string, facts: Facts): void {
  const msLeft = (finishedAt ?? 0) + COOLDOWN_MS - facts.now;
  if (msLeft > 0) throw new Refusal('rate-limited', `Wait a minute before ${doing}.`, Math.ceil(msLeft / 1000));
}
