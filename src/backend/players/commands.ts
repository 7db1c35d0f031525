// What each command does to a player. As with a match, nothing here waits or writes.
import { Refusal } from '../../protocol/codes.ts';
import type { PlayerRow, TokenRow } from '../../store/store.ts';
import type { Write } from '../../store/writes.ts';
import type { Facts } from '../ledger/commands.ts';
import { positionOf } from '../results/ratings.ts';

export interface Update {
  name?: string | null;
  banned?: boolean | null;
  signOut?: boolean | null;
  erase?: true;
}

type NewToken = Pick<TokenRow, 'hash' | 'expires_at'>;

export type PlayerCommand =
  | { type: 'sign-up'; player: string; name: string; token: NewToken }
  /** `player` is the id to give, should one be made. `guest` is null for a token that is not known. */
  | { type: 'sign-in'; player: string; name: string; token: NewToken; account: string; guest?: TokenRow | null }
  | ({ type: 'update'; player: string; byStudio: boolean } & Update)
  /** Brings the rows that hang on a player into line with them. `due` is the time of the settling that this completes. */
  | { type: 'settle'; player: string; deadTokens: string[]; due?: number };

export const ERASED_NAME = 'deleted player';
/** By this time every node has heard of a change, and whatever slipped in before that can be cleared up. */
const SETTLE_MS = 6000;

export const banned = (): Refusal => new Refusal('banned', 'This player is banned.');
export const noSuchPlayer = (): Refusal => new Refusal('not-found', 'There is no such player.');

/** An account is stored as JSON, since it may hold characters that a database's text cannot. */
export const accountKey = (account: string): string => JSON.stringify(account);
export const accountOf = ({ account }: PlayerRow): string | null => account && JSON.parse(account);

export const isLive = (token: Pick<TokenRow, 'epoch' | 'expires_at'>, player: PlayerRow, now: number): boolean =>
  token.epoch === player.epoch && (token.expires_at ?? Infinity) > now;

export function planPlayer(command: PlayerCommand, facts: Facts): { player: PlayerRow; writes: Write[] } {
  if (command.type === 'sign-up') return withToken(newPlayer(command.player, command.name), command.token, []);
  if (command.type === 'sign-in') return signIn(command, facts);
  const player = facts.player(command.player);
  if (!player) throw noSuchPlayer();
  return command.type === 'update' ? update(player, command, facts.now) : settle(player, command, facts);
}

type CommandOf<Type> = Extract<PlayerCommand, { type: Type }>;

const newPlayer = (id: string, name: string): PlayerRow => ({
  id,
  name,
  account: null,
  state: 'active',
  epoch: 0,
  changed_at: null,
  settle_at: null,
  stamp: 0,
});

/** A change that other nodes must hear of. Its time also orders a player's states, so it always rises. */
const revised = (player: PlayerRow, changes: Partial<PlayerRow>, now: number): PlayerRow => ({
  ...player,
  changed_at: Math.max(now, (player.changed_at ?? 0) + 1),
  settle_at: now + SETTLE_MS,
  ...changes,
});

const withToken = (player: PlayerRow, token: NewToken, writes: Write[]) => ({
  player,
  writes: [
    ...writes,
    { kind: 'addToken', row: { ...token, player_id: player.id, epoch: player.epoch } } satisfies Write,
  ],
});

function signIn({ account, name, token, guest, player: id }: CommandOf<'sign-in'>, facts: Facts) {
  const known = facts.playerWith(account);
  if (known?.state === 'banned') throw banned();
  if (known) return withToken(known, token, []);

  const adopted = guest ? facts.player(guest.player_id) : undefined;
  if (guest !== undefined && !(guest && adopted && isLive(guest, adopted, facts.now) && !adopted.account)) {
    throw new Refusal('invalid-request', 'guestToken: is not the token of a player who has no account');
  }
  if (adopted?.state === 'banned') throw banned();
  const player = adopted
    ? revised(adopted, { name, account, epoch: adopted.epoch + 1 }, facts.now)
    : { ...newPlayer(id, name), account };
  return withToken(player, token, [{ kind: 'addAccount', row: { account, player_id: player.id } }]);
}

function update(player: PlayerRow, command: CommandOf<'update'>, now: number) {
  const { account, epoch } = player;
  if (player.state === 'erased') throw noSuchPlayer();
  if (!command.byStudio && player.state === 'banned') throw banned();
  if (!command.byStudio && account)
    throw new Refusal('forbidden', 'This player has an account, which the studio manages.');
  if (command.erase) {
    const writes: Write[] = account ? [{ kind: 'dropAccount', row: { account } }] : [];
    return {
      player: revised(player, { name: ERASED_NAME, account: null, state: 'erased', epoch: epoch + 1 }, now),
      writes,
    };
  }
  const state = (command.banned ?? player.state === 'banned') ? 'banned' : 'active';
  const changes = { name: command.name ?? player.name, state, epoch: command.signOut ? epoch + 1 : epoch };
  return { player: revised(player, changes, now), writes: [] };
}

function settle(player: PlayerRow, { deadTokens, due }: CommandOf<'settle'>, facts: Facts) {
  const writes = deadTokens.map((hash): Write => ({ kind: 'dropToken', row: { hash } }));
  if (player.state === 'erased') writes.push({ kind: 'dropTotals', row: { player_id: player.id } });
  for (const row of facts.ratings(player.id)) {
    const position = positionOf(row, player);
    if (player.state === 'erased') writes.push({ kind: 'dropRating', row });
    else if (position !== row.position) writes.push({ kind: 'putRating', row: { ...row, position } });
  }
  // Noted as a change again, in case the first was committed too late for a node's look at recent ones.
  const isDone = due !== undefined && player.settle_at !== null && player.settle_at <= due;
  return { player: isDone ? revised(player, { settle_at: null }, facts.now) : player, writes };
}
