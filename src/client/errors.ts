import type { Code } from '../protocol/codes.ts';

/**
 * A server's code, or one of the client's own: `offline` when no answer came, `broken-commitment` when a house
 * bot's gesture did not match its commitment, `rewound` when the server was restored from a backup,
 * and `closed` when a live match or a session was closed with a request unanswered.
 */
export type ErrorCode = Code | 'offline' | 'broken-commitment' | 'rewound' | 'closed' | (string & {});

/** How long an answer may take, beyond any wait that was asked for, before the request counts as `offline`. */
export const PATIENCE_SECONDS = 10;

export class ThrowdownError extends Error {
  override name = 'ThrowdownError';

  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly status?: number,
    /** In seconds. */
    readonly retryAfter?: number,
    /** With `match-over`: why an invite was cancelled, if it was. */
    readonly cancelled?: string | null,
  ) {
    super(detail);
  }

  static from(problem: {
    code: string;
    detail: string;
    status?: number;
    retryAfter?: number;
    cancelled?: string | null;
  }) {
    return new ThrowdownError(problem.code, problem.detail, problem.status, problem.retryAfter, problem.cancelled);
  }

  /** Whether the same request may work later. */
  get passing(): boolean {
    return ['offline', 'unavailable', 'rate-limited'].includes(this.code);
  }
}

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof ThrowdownError && error.code === code;
