// What each command does to a player.
import { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, TokenRow } from '../../store/rows.ts';
import type { Write } from '../../store/writes.ts';
import { ERASED_NAME, endingTokens, isTokenCurrent } from '../players/player.ts';
import { banned, noSuchPlayer, unauthorized } from '../refusals.ts';
import { leaderboardPosition } from '../results/ratings.ts';
import type { Facts, Plan } from './facts.ts';

export type NewToken = Pick<TokenRow, 'hash' | 'expires_at'>;

type SentToken = Omit<TokenRow, 'player_id'>;

export interface PlayerChanges {
  name?: string | null;
  banned?: boolean | null;
  signOut?: boolean | null;
  erase?: true;
  /** For a player's own change: ends every token but the one that it was sent with. */
  endOtherTokens?: true;
}

interface SignUp {
  type: 'sign-up';
  player: string;
  name: string;
  token: NewToken;
}

interface SignIn {
  type: 'sign-in';
  account: string;
  /** The id and name to give the player, should the account be new. */
  player: string;
  name: string;
  token: NewToken;
  /** The token of a guest for a new account to adopt. It is absent if none was given, and null if it is not known. */
  guest?: TokenRow | null;
}

interface Update {
  type: 'update';
  player: string;
  changes: PlayerChanges;
  /** The token that the player has asked with. The studio has none. */
  sentWith: SentToken | undefined;
}

interface AddToken {
  type: 'add-token';
  player: string;
  token: NewToken;
  sentWith: SentToken;
}

/** Brings a player's tokens, totals and ratings into line with a ban, an erasure or a sign-out. */
interface CleanUp {
  type: 'clean-up';
  player: string;
  deadTokens: string[];
  /** For the clean-up that is due a few seconds after a change: the time at which it began. */
  finalAsOf?: number;
}

export type PlayerCommand = SignUp | SignIn | Update | AddToken | CleanUp;

/** By this time every node has heard of a change, and whatever slipped in before that can be cleaned up. */
const CLEAN_UP_AFTER_MS = 6000;

export function planSignUp({ player, name, token }: SignUp): Plan {
  return planToken(newPlayer(player, name, null), token);
}

export function planSignIn({ account, player: id, name, token, guest }: SignIn, facts: Facts): Plan {
  const known = facts.playerWithAccount(account);
  if (known?.state === 'banned') throw banned();
  if (known) return planToken(known, token);

  const player = guest === undefined ? newPlayer(id, name, account) : adopt(guest, name, account, facts);
  const plan = planToken(player, token);
  plan.writes.unshift({ kind: 'addAccount', row: { account, player_id: player.id } });
  return plan;
}

export function planUpdate({ player: id, changes, sentWith }: Update, facts: Facts): Plan {
  const player = sentWith ? requireOwnPlayer(id, sentWith, facts) : facts.player(id);
  if (!player || player.state === 'erased') throw noSuchPlayer();
  if (changes.erase) return planErasure(player, facts.now);

  const isBanned = changes.banned ?? player.state === 'banned';
  const name = changes.name ?? player.name;
  const tokens = (changes.signOut || changes.endOtherTokens) && endingTokens(player, sentWith?.hash);
  const updated = withChange(player, { name, state: isBanned ? 'banned' : 'active', ...tokens }, facts.now);
  return { decisions: [], player: updated, writes: [] };
}

export function planAddToken({ player: id, token, sentWith }: AddToken, facts: Facts): Plan {
  return planToken(requireOwnPlayer(id, sentWith, facts), token);
}

/**
 * For what a player does to themselves. It goes by the stored row and not by a cache, and that row's stamp guards the
 * change. So of two tokens that race to end each other, on any nodes, exactly one does.
 */
function requireOwnPlayer(id: string, token: SentToken, facts: Facts): PlayerRow {
  const player = facts.player(id);
  if (!player || !isTokenCurrent(token, player, facts.now)) throw unauthorized();
  if (player.state === 'banned') throw banned();
  if (player.account) throw new Refusal('forbidden', 'This player has an account, which the studio manages.');
  return player;
}

export function planCleanUp({ player: id, deadTokens, finalAsOf }: CleanUp, facts: Facts): Plan {
  const player = facts.player(id);
  if (!player) throw noSuchPlayer();
  const isErased = player.state === 'erased';

  const writes = deadTokens.map((hash): Write => ({ kind: 'dropToken', row: { hash } }));
  if (isErased) writes.push({ kind: 'dropTotals', row: { player_id: id } });
  for (const row of facts.ratings(id)) {
    const position = leaderboardPosition(row, player.state);
    if (isErased) writes.push({ kind: 'dropRating', row });
    else if (position !== row.position) writes.push({ kind: 'putRating', row: { ...row, position } });
  }

  // If the player has been changed again meanwhile, a later clean-up is still due.
  const isFinal = finalAsOf !== undefined && player.clean_up_at !== null && player.clean_up_at <= finalAsOf;
  return { decisions: [], player: isFinal ? withChange(player, { clean_up_at: null }, facts.now) : player, writes };
}

function newPlayer(id: string, name: string, account: string | null): PlayerRow {
  return {
    id,
    name,
    account,
    state: 'active',
    epoch: 0,
    changed_at: null,
    clean_up_at: null,
    stamp: 0,
    kept_token: null,
  };
}

function adopt(token: TokenRow | null, name: string, account: string, facts: Facts): PlayerRow {
  const guest = token && facts.player(token.player_id);
  if (!guest || guest.account || !isTokenCurrent(token, guest, facts.now)) {
    throw new Refusal('invalid-request', 'guestToken: is not the token of a player who has no account');
  }
  if (guest.state === 'banned') throw banned();
  return withChange(guest, { name, account, ...endingTokens(guest) }, facts.now);
}

function planToken(player: PlayerRow, token: NewToken): Plan {
  const row = { ...token, player_id: player.id, epoch: player.epoch };
  return { decisions: [], player, writes: [{ kind: 'addToken', row }] };
}

function planErasure(player: PlayerRow, now: number): Plan {
  const { account } = player;
  return {
    decisions: [],
    player: withChange(player, { name: ERASED_NAME, account: null, state: 'erased', ...endingTokens(player) }, now),
    writes: account ? [{ kind: 'dropAccount', row: { account } }] : [],
  };
}

/** The player with a change that the other nodes must hear of. Its time also orders the player's states, so it rises. */
function withChange(player: PlayerRow, changes: Partial<PlayerRow>, now: number): PlayerRow {
  const changed_at = Math.max(now, (player.changed_at ?? 0) + 1);
  return { ...player, changed_at, clean_up_at: now + CLEAN_UP_AFTER_MS, ...changes };
}
