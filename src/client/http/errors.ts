import type { Code } from '../../protocol/codes.ts';

/**
 * A server's code, or one of the client's own:
 * - `offline`: no answer came.
 * - `broken-commitment`: a house bot's gesture did not match its commitment.
 * - `rewound`: the server has been restored from a backup.
 * - `closed`: a live match or a session was closed with a request unanswered.
 */
export type ErrorCode = Code | 'offline' | 'broken-commitment' | 'rewound' | 'closed' | (string & {});

/** How long an answer may take, beyond any wait that was asked for, before the request counts as `offline`. */
export const ANSWER_MS = 10_000;

interface Problem {
  code: string;
  detail: string;
  status?: number;
  retryAfter?: number;
  cancelled?: string | null;
  faults?: string[];
  matchId?: string;
}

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
    /** With `invalid-rules`: what is wrong with the rule set. */
    readonly faults?: string[],
    /** With `match-full`, for a group: the game that can be watched. */
    readonly matchId?: string,
  ) {
    super(detail);
  }

  static from({ code, detail, status, retryAfter, cancelled, faults, matchId }: Problem): ThrowdownError {
    return new ThrowdownError(code, detail, status, retryAfter, cancelled, faults, matchId);
  }

  /** Whether the same request may work later. */
  get passing(): boolean {
    return ['offline', 'unavailable', 'rate-limited'].includes(this.code);
  }
}

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof ThrowdownError && error.code === code;

export const mayPass = (error: unknown): error is ThrowdownError => error instanceof ThrowdownError && error.passing;
