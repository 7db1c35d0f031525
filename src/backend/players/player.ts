// What a player's row and a token's mean.
import type { PlayerRow, TokenRow } from '../../store/rows.ts';

export const ERASED_NAME = 'deleted player';

/** As much of a player's row as others are shown. */
export type Identity = Pick<PlayerRow, 'name' | 'state'>;

/** Gives a player's identity by id. */
export type IdentityOf = (player: string) => Identity;

/** Stands in for a player who has no row. */
export const NOBODY: Identity = { name: ERASED_NAME, state: 'erased' };

/** An account is stored as JSON, since it may hold characters that a database's text cannot. */
export const storedAccount = (account: string): string => JSON.stringify(account);

export const accountOf = ({ account }: Pick<PlayerRow, 'account'>): string | null => account && JSON.parse(account);

/** Whether a token has neither expired nor been signed out. Its player may still be banned. */
export function isTokenCurrent(token: Omit<TokenRow, 'player_id'>, player: PlayerRow, now: number): boolean {
  const isSignedIn = token.epoch === player.epoch || token.hash === player.kept_token;
  return isSignedIn && (token.expires_at ?? Infinity) > now;
}

/** The changes to a player that end all their tokens, but for the one with this hash. */
export const endingTokens = ({ epoch }: PlayerRow, kept_token: string | null = null) => ({
  epoch: epoch + 1,
  kept_token,
});
