import { Refusal } from '../../protocol/codes.ts';
import { Nothing, Rename, SignUp, StatsQuery } from '../../protocol/requests.ts';
import { NewPlayer, NewToken, Profile, Stats } from '../../protocol/responses.ts';
import { type Caller, playerOf } from '../caller.ts';
import { created, noContent, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function playerRoutes(app: App, { backend, limiter, isSignUpOpen }: Services): void {
  const { players } = backend;
  const tags = ['Players'];
  const profile = (caller: Caller) => limiter.large(caller, 1, () => players.profile(playerOf(caller).id));

  app.post('/v1/players', {
    config: { access: 'anyone' },
    schema: { operationId: 'signUp', summary: 'Become a player', tags, body: SignUp, response: created(NewPlayer) },
    handler({ caller, body }, reply) {
      if (!isSignUpOpen)
        throw new Refusal('sign-up-closed', 'This server takes no new players except through its studio.');
      limiter.chargeSignUp(caller);
      reply.code(201);
      return players.signUp(body.name);
    },
  });

  app.get('/v1/me', {
    config: { access: 'player' },
    schema: { operationId: 'getMe', summary: 'Your record and ratings', tags, response: ok(Profile) },
    handler: ({ caller }) => profile(caller),
  });

  app.get('/v1/me/stats', {
    config: { access: 'player' },
    schema: {
      operationId: 'getMyStats',
      summary: 'Figures from your last 100 matches',
      tags,
      querystring: StatsQuery,
      response: ok(Stats),
    },
    handler: ({ caller, query }) =>
      limiter.large(caller, 1, () => players.statistics(playerOf(caller).id, query.opponent)),
  });

  app.patch('/v1/me', {
    config: { access: 'player' },
    schema: { operationId: 'rename', summary: 'Change your name', tags, body: Rename, response: ok(Profile) },
    handler: ({ caller, body }) => players.updateSelf(playerOf(caller), body).then(() => profile(caller)),
  });

  app.post('/v1/me/tokens', {
    config: { access: 'player' },
    schema: {
      operationId: 'createToken',
      summary: 'Get another token',
      tags,
      body: Nothing,
      response: created(NewToken),
    },
    handler({ caller }, reply) {
      limiter.chargeSignUp(caller);
      reply.code(201);
      return players.addToken(playerOf(caller));
    },
  });

  app.delete('/v1/me/tokens', {
    config: { access: 'player' },
    schema: {
      operationId: 'endOtherTokens',
      summary: 'End every token of yours but this one',
      tags,
      body: Nothing,
      response: noContent,
    },
    async handler({ caller }, reply) {
      await players.updateSelf(playerOf(caller), { endOtherTokens: true });
      return reply.code(204).send();
    },
  });

  app.delete('/v1/me', {
    config: { access: 'player' },
    schema: { operationId: 'eraseMe', summary: 'Erase yourself', tags, body: Nothing, response: noContent },
    async handler({ caller }, reply) {
      await players.updateSelf(playerOf(caller), { erase: true });
      return reply.code(204).send();
    },
  });
}
