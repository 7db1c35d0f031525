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
  /** Turns any error into what a client may be told, and logs those that are not the client's fault. */
  explain(error: unknown): Refusal;
}
