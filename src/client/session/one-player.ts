import { Api } from '../http/api.ts';
import { Credentials } from '../http/credentials.ts';
import { ThrowdownError } from '../http/errors.ts';

/**
 * A session's own credentials, which accept a client's new token only if it is for the same player as the first.
 * Otherwise a game whose login had changed would resend one player's requests as another's.
 */
export function forOnePlayer(
  url: URL,
  client: Credentials,
  signal: AbortSignal,
  onOtherPlayer: (error: Error) => void,
): Credentials {
  let player: string | undefined;
  const identify = async (token: string | undefined) => ({
    token,
    ...(await new Api(url, new Credentials(token), signal).me()),
  });

  const getToken = async () => {
    const { token = '', id } = await client.use(identify, signal);
    player ??= id;
    if (id === player) return token;
    const error = new ThrowdownError(
      'unauthorized',
      'The new token is for another player. Connect again to be them.',
      401,
    );
    onOtherPlayer(error);
    throw error;
  };
  // The game's `getToken` and the request that identifies its token each have a limit already.
  return new Credentials(undefined, getToken, Infinity);
}
