import { AdminLeaderboardQuery, NewPoolPath, PoolSettings } from '../../protocol/admin.ts';
import { PoolPath } from '../../protocol/requests.ts';
import { AdminLeaderboard, Pool } from '../../protocol/responses.ts';
import { ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';
import { ADMIN_ONLY, about } from './admin.ts';

export function poolRoutes(app: App, { backend: { pools } }: Services): void {
  app.get('/v1/pools/:name', {
    config: { access: 'anyone' },
    schema: {
      operationId: 'getPool',
      summary: "A declared pool's settings, and how its season stands",
      tags: ['Starting a match'],
      params: PoolPath,
      response: ok(Pool),
    },
    handler: ({ params }) => pools.read(params.name),
  });
}

export function adminPoolRoutes(app: App, { backend: { pools, ruleSets }, limiter }: Services): void {
  app.put('/v1/admin/pools/:name', {
    config: ADMIN_ONLY,
    schema: {
      ...about('putPool', 'Declare or change a pool, whose queue is then rated'),
      params: NewPoolPath,
      body: PoolSettings,
      response: ok(Pool),
    },
    handler: ({ params, body }) => pools.put(params.name, body),
  });

  app.get('/v1/admin/leaderboard', {
    config: ADMIN_ONLY,
    schema: {
      ...about('getAdminLeaderboard', "A leaderboard, with each player's account"),
      querystring: AdminLeaderboardQuery,
      response: ok(AdminLeaderboard),
    },
    async handler({ caller, query }) {
      const rules = query.rules ?? (await pools.rulesOf(query.pool)) ?? 'classic';
      return limiter.large(caller, 1, () => ruleSets.leaderboardForStudio(rules, query));
    },
  });
}
