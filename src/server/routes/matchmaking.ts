import { Refusal } from '../../protocol/codes.ts';
import { Join, MatchPath, NewMatch, Nothing, QuickMatch } from '../../protocol/requests.ts';
import { Match } from '../../protocol/responses.ts';
import { playerOf, TOKEN } from '../callers.ts';
import { addressKey } from '../limits.ts';
import { created, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function matchmakingRoutes(app: App, { lobby, limiter }: Services): void {
  const { matchmaking } = lobby;
  const common = { tags: ['Starting a match'], security: TOKEN, response: ok(Match) };

  app.post('/v1/matches', {
    schema: {
      ...common,
      operationId: 'createMatch',
      summary: 'Play a house bot, or get an invite code',
      body: NewMatch,
      response: created(Match),
    },
    async handler(request, reply) {
      const match = await matchmaking.create(playerOf(request), request.body);
      reply.code(201);
      return lobby.view(match, request.player);
    },
  });

  app.post('/v1/matches/join', {
    schema: { ...common, operationId: 'joinMatch', summary: 'Take the seat that a code invites to', body: Join },
    async handler(request) {
      const id = await matchmaking.invited(request.body.invite);
      // Past the limit a right code is refused too, or the answers would still tell right from wrong.
      limiter.wrongInvites.take(addressKey(request.ip), id ? 0 : 1);
      if (!id) throw new Refusal('not-found', 'No match has that invite code.');
      return lobby.view(await matchmaking.join(id, playerOf(request)), request.player);
    },
  });

  app.post('/v1/matches/quick', {
    schema: { ...common, operationId: 'quickMatch', summary: 'Play whoever else is waiting', body: QuickMatch },
    handler: async (request) => lobby.view(await matchmaking.quick(playerOf(request), request.body), request.player),
  });

  app.post('/v1/matches/:id/cancel', {
    schema: {
      ...common,
      operationId: 'cancelMatch',
      summary: 'Withdraw a waiting match',
      params: MatchPath,
      body: Nothing,
    },
    handler: async (request) =>
      lobby.view(await matchmaking.cancel(request.params.id, playerOf(request)), request.player),
  });

  app.post('/v1/matches/:id/rematch', {
    schema: {
      ...common,
      operationId: 'rematch',
      summary: 'Offer or accept a rematch',
      params: MatchPath,
      body: Nothing,
    },
    handler: async (request) =>
      lobby.view(await matchmaking.rematch(request.params.id, playerOf(request)), request.player),
  });
}
