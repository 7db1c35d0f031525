import type { Code } from '../protocol/codes.ts';

/**
 * A server's code, or one of the client's own: `offline` when no answer came, `broken-commitment` when a house
 * bot's gesture did not match its commitment, `rewound` when the server was restored from a backup,
 * and `closed` when a live match was closed with a move unanswered.
 */
export type ErrorCode = Code | 'offline' | 'broken-commitment' | 'rewound' | 'closed' | (string & {});

export class ThrowdownError extends Error {
  override name = 'ThrowdownError';

  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly status?: number,
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(detail);
  }

  /** Whether the same request may work later. */
  get passing(): boolean {
    return ['offline', 'unavailable', 'rate-limited'].includes(this.code);
  }
}

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof ThrowdownError && error.code === code;
