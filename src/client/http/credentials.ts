import { hasCode, ThrowdownError } from './errors.ts';

export type GetToken = () => Promise<string>;

/** A token, and perhaps a way to get a new one when it has ended. */
export class Credentials {
  token: string | undefined;
  readonly #getToken: GetToken | undefined;
  #getting: Promise<string> | undefined;

  constructor(token: string | undefined, getToken?: GetToken) {
    this.token = token;
    this.#getToken = getToken;
  }

  get canRenew(): boolean {
    return this.#getToken !== undefined;
  }

  /** The token, once there is one if there can be. Calls that overlap share one call of `getToken`. */
  async current(): Promise<string | undefined> {
    if (this.token !== undefined || !this.#getToken) return this.token;
    this.#getting ??= this.#getToken()
      .then((token) => (this.token = token))
      .finally(() => (this.#getting = undefined));
    return this.#getting;
  }

  /** The server has refused this token. It does nothing if another request has already replaced it. */
  discard(refused: string | undefined): void {
    if (this.canRenew && this.token === refused) this.token = undefined;
  }

  /** Makes a request with the token, and if the server refuses that, once more with a new one. */
  async use<T>(request: (token: string | undefined) => Promise<T>): Promise<T> {
    // Without a wait, the request has the token that was set when it was made.
    const token = this.token ?? (this.canRenew ? await this.current() : undefined);
    try {
      return await request(token);
    } catch (error) {
      if (!this.canRenew || !hasCode(error, 'unauthorized')) throw error;
      this.discard(token);
      return request(await this.current());
    }
  }
}

/** A game's login server that cannot be reached is like any other outage, so its failure is made an `offline` error. */
export function offlineIfItThrows(getToken: GetToken): GetToken {
  return async () => {
    try {
      const token = await getToken();
      if (typeof token !== 'string') throw new TypeError('It gave no string.');
      return token;
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw Object.assign(new ThrowdownError('offline', `getToken has failed: ${reason}`), { cause });
    }
  };
}
