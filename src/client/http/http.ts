import type { Credentials } from './credentials.ts';
import { ANSWER_MS, ThrowdownError } from './errors.ts';
import { within } from './waiting.ts';

export type Page = { cursor?: string | null; limit?: number };

type Query = Record<string, string | number | null | undefined>;

/** Makes text safe as one part of a path. */
export const segment = encodeURIComponent;

/** Calls a server's API. A call is tried once, and a refusal is thrown as a `ThrowdownError`. */
export class Http {
  readonly url: URL;
  readonly #signal: AbortSignal | undefined;

  /** Once `signal` aborts, every call fails with its reason, and nothing more is sent. */
  constructor(
    url: string | URL,
    protected readonly credentials: Credentials,
    signal?: AbortSignal,
  ) {
    this.#signal = signal;
    this.url = new URL(url);
    // Without the slash, a relative path would replace the last part of a proxy's prefix.
    this.url.pathname = this.url.pathname.replace(/\/*$/, '/');
  }

  /** Sent as the bearer token. */
  get token(): string | undefined {
    return this.credentials.token;
  }

  set token(token: string | undefined) {
    this.credentials.token = token;
  }

  /** For a call whose answer depends on who makes it. */
  protected call<T>(method: string, path: string, query: Query = {}, body?: object): Promise<T> {
    return this.credentials.use((token) => this.#send<T>(token, method, path, query, body), this.#signal);
  }

  /** For a call that anyone may make. A token goes with it only if there already is one, for the rate limit. */
  protected callAsAnyone<T>(method: string, path: string, query: Query = {}, body?: object): Promise<T> {
    return this.#send(this.token, method, path, query, body);
  }

  async #send<T>(token: string | undefined, method: string, path: string, query: Query, body?: object): Promise<T> {
    const url = new URL(path, this.url);
    for (const [key, value] of Object.entries(query)) if (value != null) url.searchParams.set(key, String(value));
    const headers = new Headers(body ? { 'content-type': 'application/json' } : {});
    if (token) headers.set('authorization', `Bearer ${token}`);
    const request = { method, headers, body: body && JSON.stringify(body) };
    const ms = Math.ceil(Number(query.wait) * 1000 || 0) + ANSWER_MS;
    const bounds = { ms, late: () => this.#offline(), signal: this.#signal };
    return within(bounds, (signal) => this.#exchange<T>(url, { ...request, signal }));
  }

  async #exchange<T>(url: URL, request: RequestInit): Promise<T> {
    const nothing = () => null;
    const response = await fetch(url, request).catch(nothing);
    if (response?.status === 204) return undefined as T;
    const answer = await response?.json().catch(nothing);
    if (response?.ok && answer) return answer;
    if (response && typeof answer?.code === 'string') {
      const retryAfter = Number(response.headers.get('retry-after')) || undefined;
      throw ThrowdownError.from({ ...answer, status: response.status, retryAfter });
    }
    // Anything else came from a proxy, or from no Throwdown server at all.
    throw this.#offline(response?.status);
  }

  #offline(status?: number): ThrowdownError {
    const seen = status === undefined ? '' : ` (HTTP ${status})`;
    const detail = `No Throwdown server answers at ${this.url.origin}${this.url.pathname}${seen}.`;
    return new ThrowdownError('offline', detail, status);
  }
}
