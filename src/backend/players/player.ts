// What a player's row and a token's mean.
import type { PlayerRow, TokenRow } from '../../store/rows.ts';

export const ERASED_NAME = 'deleted player';

/** An account is stored as JSON, since it may hold characters that a database's text cannot. */
export const storedAccount = (account: string): string => JSON.stringify(account);

export const accountOf = ({ account }: Pick<PlayerRow, 'account'>): string | null => account && JSON.parse(account);

/** Whether a token has neither expired nor been signed out. Its player may still be banned. */
export const isTokenCurrent = (
  token: Pick<TokenRow, 'epoch' | 'expires_at'>,
  player: PlayerRow,
  now: number,
): boolean => token.epoch === player.epoch && (token.expires_at ?? Infinity) > now;
