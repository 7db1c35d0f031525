import { z } from 'zod';
import {
  AccountQuery,
  AdminMatchesQuery,
  NewAdminMatch,
  PlayerUpdate,
  ResultsQuery,
  SignIn,
} from '../../protocol/admin.ts';
import { MatchPath, Nothing, PlayerPath, StatsQuery, statusesOf } from '../../protocol/requests.ts';
import {
  AdminMatch,
  AdminMatchList,
  AdminPlayer,
  AdminPlayerList,
  ResultList,
  SignedIn,
  Stats,
} from '../../protocol/responses.ts';
import { sleep } from '../../scheduling/sleep.ts';
import { created, noContent, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

/** Another node's result sends no word here, so a waiting reader looks this often. */
const POLL_MS = 200;

export const ADMIN_ONLY = { access: 'admin' } as const;
export const about = (operationId: string, summary: string) => ({
  operationId,
  summary,
  tags: ["The studio's backend"],
});

export function adminRoutes(app: App, { backend, limiter, metrics }: Services): void {
  const { players, studio } = backend;
  let isClosing = false;
  app.addHook('preClose', async () => {
    isClosing = true;
  });

  app.post('/v1/admin/sign-in', {
    config: ADMIN_ONLY,
    schema: { ...about('signIn', 'Get a token for one of your own accounts'), body: SignIn, response: ok(SignedIn) },
    handler: ({ body }) => players.signIn(body),
  });

  app.get('/v1/admin/players', {
    config: ADMIN_ONLY,
    schema: {
      ...about('findPlayers', "An account's player, if it has one"),
      querystring: AccountQuery,
      response: ok(AdminPlayerList),
    },
    handler: ({ caller, query }) => limiter.large(caller, 1, () => players.withAccount(query.account)),
  });

  app.get('/v1/admin/players/:id', {
    config: ADMIN_ONLY,
    schema: { ...about('getPlayer', 'Read a player'), params: PlayerPath, response: ok(AdminPlayer) },
    handler: ({ caller, params }) => limiter.large(caller, 1, () => players.profileForStudio(params.id)),
  });

  app.get('/v1/admin/players/:id/stats', {
    config: ADMIN_ONLY,
    schema: {
      ...about('getPlayerStats', "Figures from a player's last 100 matches"),
      params: PlayerPath,
      querystring: StatsQuery,
      response: ok(Stats),
    },
    handler: ({ caller, params, query }) =>
      limiter.large(caller, 1, () => players.statistics(params.id, query.opponent)),
  });

  app.patch('/v1/admin/players/:id', {
    config: ADMIN_ONLY,
    schema: {
      ...about('updatePlayer', 'Rename, ban or sign out a player'),
      params: PlayerPath,
      body: PlayerUpdate,
      response: ok(AdminPlayer),
    },
    async handler({ caller, params, body }) {
      await players.update(params.id, body);
      return limiter.large(caller, 1, () => players.profileForStudio(params.id));
    },
  });

  app.delete('/v1/admin/players/:id', {
    config: ADMIN_ONLY,
    schema: { ...about('erasePlayer', 'Erase a player'), params: PlayerPath, body: Nothing, response: noContent },
    async handler({ params }, reply) {
      await players.update(params.id, { erase: true });
      return reply.code(204).send();
    },
  });

  app.post('/v1/admin/matches', {
    config: ADMIN_ONLY,
    schema: {
      ...about('arrangeMatch', 'Start a match between two players, or a group'),
      body: NewAdminMatch,
      response: created(AdminMatch),
    },
    handler({ body }, reply) {
      reply.code(201);
      return studio.arrange(body);
    },
  });

  app.post('/v1/admin/matches/:id/cancel', {
    config: ADMIN_ONLY,
    schema: {
      ...about('voidMatch', 'Void an unfinished match'),
      params: MatchPath,
      body: Nothing,
      response: ok(AdminMatch),
    },
    handler: ({ params }) => studio.void(params.id),
  });

  app.get('/v1/admin/matches', {
    config: ADMIN_ONLY,
    schema: {
      ...about('listAllMatches', 'Matches, newest first'),
      querystring: AdminMatchesQuery,
      response: ok(AdminMatchList),
    },
    handler: ({ caller, query }) => limiter.large(caller, 1, () => studio.list(query.player, statusesOf(query), query)),
  });

  app.get('/v1/admin/results', {
    config: ADMIN_ONLY,
    schema: {
      ...about('listResults', 'Every result, once, in a fixed order'),
      querystring: ResultsQuery,
      response: ok(ResultList),
    },
    async handler({ caller, query, socket }, reply) {
      const giveUpAt = performance.now() + 1000 * (query.wait ?? 0);
      for (;;) {
        const results = await limiter.large(caller, 1, () => studio.results(query));
        const msLeft = giveUpAt - performance.now();
        if (isClosing) reply.header('connection', 'close');
        const mayWait = msLeft > 0 && !isClosing && !socket.destroyed;
        if (results.items.length > 0 || !mayWait) return results;
        await sleep(Math.min(POLL_MS, msLeft));
      }
    },
  });

  const text = { description: 'Prometheus text', content: { 'text/plain': { schema: z.string() } } };
  app.get('/metrics', {
    config: ADMIN_ONLY,
    schema: { ...about('getMetrics', "This node's metrics"), response: ok(text as unknown as z.ZodString) },
    handler: async (_, reply) =>
      reply.type(metrics?.registry.contentType ?? '').send((await metrics?.registry.metrics()) ?? ''),
  });
}
