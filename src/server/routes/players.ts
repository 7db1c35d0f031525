import { SignUp } from '../../protocol/requests.ts';
import { NewPlayer, Profile } from '../../protocol/responses.ts';
import { playerOf, TOKEN } from '../callers.ts';
import { addressKey } from '../limits.ts';
import { created, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function playerRoutes(app: App, { lobby, limiter }: Services): void {
  const tags = ['Players'];

  app.post('/v1/players', {
    schema: { operationId: 'signUp', summary: 'Become a player', tags, body: SignUp, response: created(NewPlayer) },
    handler({ ip, body }, reply) {
      limiter.signUps.take(addressKey(ip));
      reply.code(201);
      return lobby.players.signUp(body.name);
    },
  });

  app.get('/v1/me', {
    schema: { operationId: 'getMe', summary: 'Your record and ratings', tags, security: TOKEN, response: ok(Profile) },
    handler: (request) => lobby.players.profile(playerOf(request)),
  });
}
