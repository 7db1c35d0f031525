import { Join, MatchPath, NewMatch, Nothing, QuickMatch } from '../../protocol/requests.ts';
import { Match } from '../../protocol/responses.ts';
import { created, ok } from '../openapi.ts';
import { answer } from '../operations.ts';
import type { App, Services } from '../services.ts';

export function matchmakingRoutes(app: App, services: Services): void {
  const common = { tags: ['Starting a match'], response: ok(Match) };

  app.post('/v1/matches', {
    config: { access: 'player' },
    schema: {
      ...common,
      operationId: 'createMatch',
      summary: 'Play a house bot, challenge a player, or get an invite code',
      body: NewMatch,
      response: created(Match),
    },
    handler({ caller, body }, reply) {
      reply.code(201);
      return answer(services, caller, { ...body, type: 'create' });
    },
  });

  app.post('/v1/matches/join', {
    config: { access: 'player' },
    schema: { ...common, operationId: 'joinMatch', summary: 'Take the seat that a code invites to', body: Join },
    handler: ({ caller, body }) => answer(services, caller, { ...body, type: 'join' }),
  });

  app.post('/v1/matches/preview', {
    config: { access: 'watcher' },
    schema: { ...common, operationId: 'previewMatch', summary: 'See what a code invites to', body: Join },
    handler: ({ caller, body }) => answer(services, caller, { ...body, type: 'preview' }),
  });

  app.post('/v1/matches/quick', {
    config: { access: 'player' },
    schema: { ...common, operationId: 'quickMatch', summary: 'Play whoever else is waiting', body: QuickMatch },
    handler: ({ caller, body }) => answer(services, caller, { ...body, type: 'quick' }),
  });

  for (const [type, operationId, summary, tag] of [
    ['accept', 'acceptMatch', 'Take the seat that is reserved for you', 'Starting a match'],
    ['cancel', 'cancelMatch', 'Withdraw or decline a waiting match', 'Starting a match'],
    ['rematch', 'rematch', 'Offer or accept a rematch', 'Starting a match'],
    ['resign', 'resign', 'Give up', 'Playing'],
  ] as const) {
    app.post(`/v1/matches/:id/${type}`, {
      config: { access: 'player' },
      schema: { ...common, operationId, summary, tags: [tag], params: MatchPath, body: Nothing },
      handler: ({ caller, params }) => answer(services, caller, { type, match: params.id }),
    });
  }
}
