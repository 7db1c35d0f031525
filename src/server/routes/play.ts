import {
  MAX_WAIT,
  MatchesQuery,
  MatchPath,
  Move,
  MoveQuery,
  PageQuery,
  PollQuery,
  RoundPath,
  statusesOf,
} from '../../protocol/requests.ts';
import { Match, MatchList, RoundList, RuleSet } from '../../protocol/responses.ts';
import { andThen } from '../../scheduling/now-or-later.ts';
import { tokenOf } from '../access.ts';
import { playerOf } from '../caller.ts';
import { ok } from '../openapi.ts';
import { Polls } from '../polls.ts';
import type { App, Services } from '../services.ts';

export function playRoutes(app: App, services: Services): void {
  const { backend, limiter } = services;
  const tags = ['Playing'];
  const polls = new Polls(services);
  app.addHook('preClose', async () => polls.close());

  app.get('/v1/matches', {
    config: { access: 'player' },
    schema: {
      operationId: 'listMatches',
      summary: 'Your matches, newest first',
      tags,
      querystring: MatchesQuery,
      response: ok(MatchList),
    },
    handler: ({ caller, query }) =>
      limiter.large(caller, query.limit, () => backend.matches.list(playerOf(caller), statusesOf(query), query)),
  });

  app.get('/v1/challenges', {
    config: { access: 'player' },
    schema: {
      operationId: 'listChallenges',
      summary: 'The waiting matches reserved for you, newest first',
      tags: ['Starting a match'],
      querystring: PageQuery,
      response: ok(MatchList),
    },
    handler: ({ caller, query }) =>
      limiter.large(caller, query.limit, () => backend.matches.listChallenges(playerOf(caller), query)),
  });

  app.get('/v1/matches/:id', {
    config: { access: 'viewer' },
    schema: {
      operationId: 'getMatch',
      summary: 'Read a match, or wait for it to change',
      tags,
      params: MatchPath,
      querystring: PollQuery,
      response: ok(Match),
    },
    handler: ({ params, query: { after, wait = MAX_WAIT } }, reply) =>
      polls.answer(reply, {
        match: params.id,
        perform: (admit) => andThen(admit(), ({ player }) => backend.matches.read(player, params.id)),
        seconds: after === undefined ? 0 : wait,
        isAwaited: ({ version }) => version > (after ?? 0),
      }),
  });

  app.put('/v1/matches/:id/rounds/:n/move', {
    config: { access: 'mover' },
    schema: {
      operationId: 'move',
      summary: 'Play a gesture; safe to send again',
      tags,
      params: RoundPath,
      querystring: MoveQuery,
      body: Move,
      response: ok(Match),
    },
    handler: ({ params: { id: match, n: round }, query, body: { gesture } }, reply) =>
      polls.answer(reply, {
        match,
        perform: (admit) =>
          backend.moves.play(
            { match, round, gesture },
            { findPlayer: () => andThen(admit(), playerOf), token: tokenOf(reply.request) },
          ),
        seconds: query.wait ?? 0,
        isAwaited: (view) => view.isRoundOver(round),
      }),
  });

  app.get('/v1/matches/:id/rounds', {
    config: { access: 'visitor' },
    schema: {
      operationId: 'listRounds',
      summary: 'Decided rounds, oldest first',
      tags,
      params: MatchPath,
      querystring: PageQuery,
      response: ok(RoundList),
    },
    handler: ({ caller, params, query }) =>
      limiter.large(caller, query.limit, () => backend.matches.rounds(caller.player, params.id, query)),
  });

  app.get('/v1/matches/:id/rules', {
    config: { access: 'visitor' },
    schema: {
      operationId: 'getMatchRules',
      summary: 'The rules as they stood when the match began',
      tags,
      params: MatchPath,
      response: ok(RuleSet),
    },
    handler: ({ caller, params }) => limiter.large(caller, 1, () => backend.matches.rules(caller.player, params.id)),
  });
}
