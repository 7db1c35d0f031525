import { SignUp } from '../../protocol/requests.ts';
import { NewPlayer, Profile } from '../../protocol/responses.ts';
import { playerOf } from '../callers.ts';
import { created, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function playerRoutes(app: App, { backend, limiter }: Services): void {
  const tags = ['Players'];

  app.post('/v1/players', {
    config: { access: 'anyone' },
    schema: { operationId: 'signUp', summary: 'Become a player', tags, body: SignUp, response: created(NewPlayer) },
    handler({ caller, body }, reply) {
      limiter.chargeSignUp(caller);
      reply.code(201);
      return backend.signUp(body.name);
    },
  });

  app.get('/v1/me', {
    config: { access: 'player' },
    schema: { operationId: 'getMe', summary: 'Your record and ratings', tags, response: ok(Profile) },
    handler: ({ caller }) => backend.profile(playerOf(caller)),
  });
}
