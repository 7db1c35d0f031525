import { PATIENCE_SECONDS, ThrowdownError } from './errors.ts';

export type Page = { cursor?: string | null; limit?: number };

type Query = Record<string, string | number | null | undefined>;

export const segment = encodeURIComponent;

/** Calls the API, once. A refusal is thrown as a `ThrowdownError`. */
export class Http {
  readonly url: URL;

  constructor(
    url: string | URL,
    /** Sent as the bearer token. */
    public token: string | undefined,
  ) {
    this.url = new URL(url);
    // Without the slash, a relative path would replace the last part of a proxy's prefix.
    this.url.pathname = this.url.pathname.replace(/\/*$/, '/');
  }

  protected async call<T>(method: string, path: string, query: Query = {}, body?: object): Promise<T> {
    const url = new URL(path, this.url);
    for (const [key, value] of Object.entries(query)) if (value != null) url.searchParams.set(key, String(value));
    const headers = new Headers(body ? { 'content-type': 'application/json' } : {});
    if (this.token) headers.set('authorization', `Bearer ${this.token}`);
    const signal = AbortSignal.timeout(Math.ceil((Number(query.wait ?? 0) + PATIENCE_SECONDS) * 1000));

    const response = await fetch(url, { method, headers, body: body && JSON.stringify(body), signal }).catch(
      () => null,
    );
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    if (response?.status === 204) return undefined as T;
    if (response && typeof answer?.code === 'string') {
      const retryAfter = Number(response.headers.get('retry-after')) || undefined;
      throw ThrowdownError.from({ ...answer, status: response.status, retryAfter });
    }
    // Anything else came from a proxy, or from no Throwdown server at all.
    const seen = response ? ` (HTTP ${response.status})` : '';
    throw new ThrowdownError(
      'offline',
      `No Throwdown server answers at ${this.url.origin}${this.url.pathname}${seen}.`,
      response?.status,
    );
  }
}
