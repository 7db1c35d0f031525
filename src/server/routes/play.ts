import { isDecided } from '../../lobby/play.ts';
import { viewRules } from '../../lobby/view.ts';
import {
  MAX_WAIT,
  MatchesQuery,
  MatchPath,
  Move,
  MoveQuery,
  Nothing,
  PageQuery,
  PollQuery,
  RoundPath,
} from '../../protocol/requests.ts';
import { Match, MatchList, RoundList, RuleSet, Status } from '../../protocol/responses.ts';
import { playerOf, TOKEN, TOKEN_OPTIONAL } from '../callers.ts';
import { ok } from '../openapi.ts';
import { Polls } from '../polls.ts';
import type { App, Services } from '../services.ts';

export function playRoutes(app: App, services: Services): void {
  const { lobby } = services;
  const tags = ['Playing'];
  const polls = new Polls(services);
  app.addHook('preClose', async () => polls.close());

  app.get('/v1/matches', {
    schema: {
      operationId: 'listMatches',
      summary: 'Your matches, newest first',
      tags,
      security: TOKEN,
      querystring: MatchesQuery,
      response: ok(MatchList),
    },
    async handler(request) {
      const statuses = Status.options.filter((status) => request.query.status?.includes(status) ?? true);
      const { items, next } = await lobby.play.list(playerOf(request), statuses, request.query);
      return { items: items.map((match) => lobby.view(match, request.player)), next };
    },
  });

  app.get('/v1/matches/:id', {
    schema: {
      operationId: 'getMatch',
      summary: 'Read a match, or wait for it to change',
      tags,
      security: TOKEN_OPTIONAL,
      params: MatchPath,
      querystring: PollQuery,
      response: ok(Match),
    },
    async handler({ params: { id }, query: { after, wait = MAX_WAIT }, player }, reply) {
      const match = await polls.wait(reply, {
        id,
        seconds: after === undefined ? 0 : wait,
        first: () => lobby.play.read(id, player),
        until: ({ version }) => version > (after ?? 0),
      });
      return lobby.view(match, player);
    },
  });

  app.put('/v1/matches/:id/rounds/:n/move', {
    schema: {
      operationId: 'move',
      summary: 'Play a gesture; safe to send again',
      tags,
      security: TOKEN,
      params: RoundPath,
      querystring: MoveQuery,
      body: Move,
      response: ok(Match),
    },
    async handler(request, reply) {
      const { id, n } = request.params;
      const match = await polls.wait(reply, {
        id,
        seconds: request.query.wait ?? 0,
        first: () => lobby.play.move(id, playerOf(request), n, request.body.gesture),
        until: (match) => isDecided(match, n) || match.state.result !== null,
      });
      return lobby.view(match, request.player);
    },
  });

  app.get('/v1/matches/:id/rounds', {
    schema: {
      operationId: 'listRounds',
      summary: 'Decided rounds, oldest first',
      tags,
      params: MatchPath,
      querystring: PageQuery,
      response: ok(RoundList),
    },
    handler: ({ params, query }) => lobby.play.rounds(params.id, query),
  });

  app.get('/v1/matches/:id/rules', {
    schema: {
      operationId: 'getMatchRules',
      summary: 'The rules as they stood when the match began',
      tags,
      params: MatchPath,
      response: ok(RuleSet),
    },
    handler: async ({ params }) => viewRules(await lobby.play.rules(params.id)),
  });

  app.post('/v1/matches/:id/resign', {
    schema: {
      operationId: 'resign',
      summary: 'Give up',
      tags,
      security: TOKEN,
      params: MatchPath,
      body: Nothing,
      response: ok(Match),
    },
    handler: async (request) =>
      lobby.view(await lobby.play.resign(request.params.id, playerOf(request)), request.player),
  });
}
