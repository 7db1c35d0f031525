import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyBaseLogger, FastifyReply } from 'fastify';
import { ZodError } from 'zod';
import { StoreError } from '../backend/backend.ts';
import { printable } from '../core/names.ts';
import { Refusal, STATUS } from '../protocol/codes.ts';
import { MAX_BYTES, MAX_RULE_FILE_BYTES } from '../protocol/requests.ts';
import type { Problem } from '../protocol/types.ts';
import { isAdminUrl } from './access.ts';

/** An outage fails every request and every sweep, and is logged once in this time. */
const QUIET_MS = 5000;

const TOO_LARGE = `A body holds at most ${MAX_BYTES / 1024} KiB, or for a rule set ${MAX_RULE_FILE_BYTES / 1024 ** 2} MiB.`;

export function explainer(log: FastifyBaseLogger): (error: unknown) => Refusal {
  let loggedAt = -Infinity;
  return (error) => {
    if (error instanceof Refusal) return error;
    if (error instanceof ZodError) {
      const issues = error.issues.slice(0, 5).map(({ path, message }) => [...path, message].join(': '));
      return new Refusal('invalid-request', printable(issues.join('; ').slice(0, 500)));
    }
    if (error instanceof StoreError) {
      if (performance.now() - loggedAt > QUIET_MS) {
        log.error({ code: error.code }, 'database unavailable');
        loggedAt = performance.now();
      }
      return new Refusal('unavailable', 'The server cannot use its database just now. Try again shortly.', 1);
    }
    const { statusCode = 500, name, stack = '' } = Object(error);
    if (statusCode === 413) return new Refusal('too-large', TOO_LARGE);
    if (statusCode === 404 || statusCode === 414) return new Refusal('not-found', 'There is nothing at this address.');
    if (statusCode < 500) return new Refusal('invalid-request', 'The request is malformed.');
    // A message can quote what a client sent or what is stored; the stack's frames cannot.
    log.error({ name, stack: stack.split('\n').filter((line: string) => /^\s+at /.test(line)) }, 'internal error');
    return new Refusal('internal', 'Something went wrong on the server.');
  };
}

function problem({ code, message, more }: Refusal): Problem {
  return {
    type: 'about:blank',
    title: STATUS_CODES[STATUS[code]] ?? '',
    status: STATUS[code],
    detail: message,
    code,
    ...more,
  };
}

export function sendProblem(reply: FastifyReply, refusal: Refusal): FastifyReply {
  if (refusal.retryAfter) reply.header('retry-after', refusal.retryAfter);
  if (refusal.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  // A URL that the router cannot read never reaches the CORS hook.
  const { routeOptions, url } = reply.request;
  if (!isAdminUrl(routeOptions.url ?? url)) reply.header('access-control-allow-origin', '*');
  return reply
    .code(STATUS[refusal.code])
    .type('application/problem+json')
    .send(JSON.stringify(problem(refusal)));
}

/** For what fails before there is a request to reply to. */
export function refuseConnection(socket: Duplex, refusal: Refusal): void {
  const document = problem(refusal);
  const body = JSON.stringify(document);
  const head = [
    `HTTP/1.1 ${document.status} ${document.title}`,
    'Connection: close',
    'Content-Type: application/problem+json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
