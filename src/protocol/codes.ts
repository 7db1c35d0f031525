/**
 * Every error code, with its HTTP status. A 400 is wrong whatever the state, a 403 is wrong for this caller or this kind
 * of match, and a 409 is wrong just now. Clients ignore codes that they do not know, so a new reason may have a new one.
 */
export const STATUS = {
  'invalid-request': 400,
  'unknown-gesture': 400,
  'unknown-rules': 400,
  'unknown-bot': 400,
  'invalid-rules': 400,
  unauthorized: 401,
  'not-a-player': 403,
  forbidden: 403,
  banned: 403,
  removed: 403,
  'sign-up-closed': 403,
  'not-found': 404,
  'wrong-method': 405,
  'already-moved': 409,
  'already-out': 409,
  'wrong-round': 409,
  'not-started': 409,
  'already-started': 409,
  'match-over': 409,
  'match-full': 409,
  'too-few-players': 409,
  'not-finished': 409,
  'name-taken': 409,
  'pool-closed': 409,
  'stale-cursor': 410,
  'too-large': 413,
  'rate-limited': 429,
  'headers-too-large': 431,
  internal: 500,
  unavailable: 503,
} as const;

export type Code = keyof typeof STATUS;

/** A request that the server turns down. Its message is shown to whoever sent it. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    detail: string,
    /** Seconds after which trying again may work. */
    readonly retryAfter?: number,
    /** Further fields of the problem. */
    readonly more?: { cancelled?: string | null; faults?: string[]; matchId?: string },
  ) {
    super(detail);
  }
}

export const notJson = (): Refusal => new Refusal('invalid-request', 'That is not valid JSON in UTF-8.');
