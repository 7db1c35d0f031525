import type { Match } from '../protocol/types.ts';
import { Api } from './http/api.ts';
import { Credentials, type GetToken, offlineIfItThrows } from './http/credentials.ts';
import { LiveMatch } from './match/live-match.ts';
import { Session, type SessionOptions } from './session/session.ts';
import { MatchTransport } from './transport/match-transport.ts';
import type { LiveOptions } from './transport/watchdog.ts';

export interface ClientOptions {
  token?: string;
  /** In place of `token`. It is called when a token is first needed, and again whenever the server refuses one. */
  getToken?: GetToken;
}

/** A player's way to a server: a method for each endpoint, and two ways to follow matches as they change. */
export class Client extends Api {
  constructor(url: string | URL, { token, getToken }: ClientOptions = {}) {
    super(url, new Credentials(token ?? undefined, getToken && offlineIfItThrows(getToken)));
  }

  /** Follows any match on a socket of its own. The match is given as its id, or as any answer that showed it. */
  live(match: string | Match, options: LiveOptions = {}): LiveMatch {
    const { url, credentials } = this;
    return new LiveMatch(
      url,
      credentials,
      match,
      (id, follower) => new MatchTransport(url, credentials, id, follower, options),
    );
  }

  /** Follows all of the player's matches on one socket. */
  connect(options: SessionOptions = {}): Session {
    return new Session(this.url, this.credentials, options);
  }
}
