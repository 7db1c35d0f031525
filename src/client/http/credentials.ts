import { hasCode, ThrowdownError } from './errors.ts';
import { within } from './waiting.ts';

export type GetToken = () => Promise<string>;

/** How long a game's `getToken` may take before it counts as having thrown. */
export const GET_TOKEN_MS = 15_000;

/** One call of `getToken`. */
interface Asking {
  answer: Promise<string>;
  endsAt: number;
}

/** A token, and perhaps a way to get a new one when it has ended. */
export class Credentials {
  #token: string | undefined;
  /** How often the token has been set, by which a late answer can tell that it has been overtaken. */
  #changes = 0;
  readonly #getToken: GetToken | undefined;
  readonly #limitMs: number;
  #asking: Asking | undefined;

  constructor(token: string | undefined, getToken?: GetToken, limitMs = GET_TOKEN_MS) {
    this.#token = token;
    this.#getToken = getToken;
    this.#limitMs = limitMs;
  }

  get token(): string | undefined {
    return this.#token;
  }

  set token(token: string | undefined) {
    this.#token = token;
    this.#changes++;
  }

  get canRenew(): boolean {
    return this.#getToken !== undefined;
  }

  /**
   * The token, once there is one if there can be. Calls that overlap share one call of `getToken`, and its deadline.
   * Each has a timer of its own for that, so that none is left once they have all stopped waiting.
   */
  async current(signal?: AbortSignal): Promise<string | undefined> {
    if (signal?.aborted) throw signal.reason;
    if (this.token !== undefined || !this.#getToken) return this.token;
    if (!this.#asking || this.#asking.endsAt <= Date.now()) this.#asking = this.#ask(this.#getToken);
    const asking = this.#asking;
    // The device's clock may have been put back since the call began.
    const ms = Math.min(asking.endsAt - Date.now(), this.#limitMs);
    const late = () => {
      this.#stopSharing(asking);
      return new ThrowdownError('offline', `getToken has not answered in ${this.#limitMs / 1000} seconds.`);
    };
    return within({ ms, late, signal }, () => asking.answer);
  }

  /** The server has refused this token. It does nothing if another request has already replaced it. */
  discard(refused: string | undefined): void {
    if (this.canRenew && this.token === refused) this.token = undefined;
  }

  /** Makes a request with the token, and if the server refuses that, once more with a new one. */
  async use<T>(request: (token: string | undefined) => Promise<T>, signal?: AbortSignal): Promise<T> {
    // Without a wait, the request has the token that was set when it was made.
    const token = this.token ?? (this.canRenew ? await this.current(signal) : undefined);
    try {
      return await request(token);
    } catch (error) {
      if (!this.canRenew || !hasCode(error, 'unauthorized')) throw error;
      this.discard(token);
      return request(await this.current(signal));
    }
  }

  /** A late answer is kept if no other token has come meanwhile, so that a login which is always slow still works. */
  #ask(getToken: GetToken): Asking {
    const changesBefore = this.#changes;
    const endsAt = Date.now() + this.#limitMs;
    const keep = (token: string) => {
      const isInTime = this.#asking === asking && Date.now() < endsAt;
      if (isInTime || this.#changes === changesBefore) this.token = token;
      return token;
    };
    const answer = getToken()
      .then(keep)
      .finally(() => this.#stopSharing(asking));
    // There may be nobody left to hear of a failure.
    answer.catch(() => {});
    const asking: Asking = { answer, endsAt };
    return asking;
  }

  #stopSharing(asking: Asking): void {
    if (this.#asking === asking) this.#asking = undefined;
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
