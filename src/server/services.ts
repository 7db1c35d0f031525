import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Backend } from '../backend/backend.ts';
import type { Refusal } from '../protocol/codes.ts';
import type { Limiter } from './limits.ts';
import type { Metrics } from './metrics.ts';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** What routes and sockets work with. */
export interface Services {
  backend: Backend;
  limiter: Limiter;
  /** These two are there only with an admin key. */
  isAdminKey?(token: string): boolean;
  metrics?: Metrics;
  isSignUpOpen: boolean;
  takesOwnRules: boolean;
  /** Turns any error into what a client may be told, and logs those that are not the client's fault. */
  explain(error: unknown): Refusal;
}
