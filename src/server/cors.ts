import cors from '@fastify/cors';
import { isAdminUrl } from './access.ts';
import type { App } from './services.ts';

const NO_ORIGIN = { origin: false };
const ANY_ORIGIN = {
  methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
  maxAge: 7200,
  strictPreflight: false,
};

/** Lets any web page call every route but the studio's. */
export async function allowAnyOrigin(app: App): Promise<void> {
  // The plugin works its options out anew for each request, at a tenth of a move's cost. So it gets only the preflights.
  await app.register((scope: App) =>
    scope.register(cors, { delegator: ({ url }, done) => done(null, isAdminUrl(url) ? NO_ORIGIN : ANY_ORIGIN) }),
  );
  app.addHook('onRequest', (request, reply, done) => {
    if (request.method !== 'OPTIONS' && !isAdminUrl(request.routeOptions.url ?? request.url)) {
      reply.header('access-control-allow-origin', '*').header('access-control-expose-headers', 'Retry-After');
    }
    done();
  });
}
