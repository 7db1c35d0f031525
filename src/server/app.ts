import Fastify, { type FastifyReply, type FastifyServerOptions, LogController } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { ZodType } from 'zod';
import { Refusal } from '../protocol/codes.ts';
import { MAX_BYTES } from '../protocol/requests.ts';
import { guardRoutes } from './access.ts';
import { allowAnyOrigin } from './cors.ts';
import { parseJson, validatorFor, writerFor } from './json.ts';
import { noteMethods } from './methods.ts';
import { describeApi } from './openapi.ts';
import { page } from './page.ts';
import { explainer, refuseConnection, sendProblem } from './problems.ts';
import { adminRoutes } from './routes/admin.ts';
import { matchmakingRoutes } from './routes/matchmaking.ts';
import { playRoutes } from './routes/play.ts';
import { playerRoutes } from './routes/players.ts';
import { adminPoolRoutes, poolRoutes } from './routes/pools.ts';
import { probeRoutes } from './routes/probes.ts';
import { publishingRoutes } from './routes/publishing.ts';
import { ruleRoutes } from './routes/rules.ts';
import type { App, Services } from './services.ts';
import { Request, sockets } from './sockets/sockets.ts';

const MOST_PIPELINED = 32;

export async function buildApp(
  given: Omit<Services, 'explain'>,
  options: Pick<FastifyServerOptions, 'loggerInstance' | 'trustProxy'>,
) {
  const app: App = Fastify({
    ...options,
    http: { IncomingMessage: Request },
    // Fastify's own lines show URLs, in which a careless client may have put a secret.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    bodyLimit: MAX_BYTES,
    // Longer than a poll. It ends a connection that has stopped reading its answer.
    connectionTimeout: 60_000,
    requestTimeout: 30_000,
    return503OnClosing: false,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: (error, _, reply) => refuse(reply, error),
    clientErrorHandler: ({ code }, socket) =>
      refuseConnection(
        socket,
        code === 'HPE_HEADER_OVERFLOW'
          ? new Refusal('headers-too-large', 'The URL and the headers hold at most 16 KiB together.')
          : new Refusal('invalid-request', 'The request is malformed, or too slow.'),
      ),
  }).withTypeProvider<ZodTypeProvider>();
  const services: Services = { ...given, explain: explainer(app.log) };
  const { metrics } = services;
  function refuse(reply: FastifyReply, error: unknown): FastifyReply {
    const refusal = services.explain(error);
    metrics?.refusals.inc({ code: refusal.code });
    return sendProblem(reply, refusal);
  }

  app.setErrorHandler(async (error, request, reply) => {
    // A move's token may still be being looked up, and a bad one is the first thing wrong with the request.
    const badToken = await request.authenticated?.catch((refusal: unknown) => refusal);
    return refuse(reply, badToken ?? error);
  });
  app.setNotFoundHandler((_, reply) =>
    refuse(reply, new Refusal('not-found', 'There is no such endpoint; see /docs.')),
  );
  speakJson(app);
  limitPipelining(app);
  if (app.log.level === 'debug') logRequests(app);
  if (metrics) {
    app.addHook('onResponse', ({ method, routeOptions: { url } }, { elapsedTime }, done) => {
      if (url) metrics.requests.observe({ method, route: url }, elapsedTime / 1000);
      done();
    });
  }
  await allowAnyOrigin(app);
  await describeApi(app);
  const refuseOtherMethods = noteMethods(app);
  // In a scope of its own, so that other requests skip its hooks; and before anything that can refuse a request,
  // so that a refused upgrade has its socket closed.
  await app.register((scope: App) => sockets(scope, services));
  guardRoutes(app, services);

  ruleRoutes(app, services);
  playerRoutes(app, services);
  matchmakingRoutes(app, services);
  playRoutes(app, services);
  poolRoutes(app, services);
  adminRoutes(app, services);
  adminPoolRoutes(app, services);
  await publishingRoutes(app, services);
  probeRoutes(app, services);
  await app.register((scope: App) => page(scope, services));
  refuseOtherMethods();
  return { app, services };
}

function speakJson(app: App): void {
  app.addHook('onRequest', (request, reply, done) => {
    // `curl -d` and Unity label their JSON as something else.
    if (request.headers['content-type'] !== 'application/json')
      request.raw.headers['content-type'] = 'application/json';
    // A view depends on who asks, and is soon out of date.
    if (request.url.startsWith('/v1/')) reply.header('cache-control', 'no-store');
    done();
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_: unknown, body: Buffer) =>
    parseJson(body),
  );
  app.setValidatorCompiler<ZodType>(({ schema }) => validatorFor(schema));
  // An answer is not validated here: the compiler has already held it to its schema's type.
  app.setSerializerCompiler<ZodType>(({ schema }) => writerFor(schema) as (answer: unknown) => string);
}

/** Answers that a client asks for and never reads would pile up in memory. */
function limitPipelining(app: App): void {
  const queued = new WeakMap<object, number>();
  const add = (socket: object, change: number) =>
    queued.set(socket, (queued.get(socket) ?? 0) + change).get(socket) ?? 0;
  app.server.prependListener('request', ({ socket }, response) => {
    // An answer gets the socket only once those before it have been written.
    if (response.socket) return;
    response.once('socket', () => add(socket, -1));
    if (add(socket, 1) > MOST_PIPELINED) socket.destroy();
  });
}

function logRequests(app: App): void {
  app.addHook('onResponse', async ({ method, routeOptions, caller, log }, { statusCode, elapsedTime }) => {
    log.debug(
      { method, route: routeOptions.url, player: caller?.player?.id, status: statusCode, ms: Math.round(elapsedTime) },
      'request',
    );
  });
}
