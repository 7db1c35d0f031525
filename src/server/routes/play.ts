import type { MatchView, Player } from '../../backend/backend.ts';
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
import type { List, Match as Shown } from '../../protocol/types.ts';
import { type Caller, playerOf } from '../callers.ts';
import { writtenList } from '../json.ts';
import { ok } from '../openapi.ts';
import { Polls } from '../polls.ts';
import type { App, Services } from '../services.ts';

export function playRoutes(app: App, services: Services): void {
  const { backend, limiter } = services;
  const tags = ['Playing'];
  const polls = new Polls(services);
  app.addHook('preClose', async () => polls.close());

  async function listed(caller: Caller, limit: number, read: (player: Player) => Promise<List<MatchView>>) {
    const player = playerOf(caller);
    const { items, next } = await limiter.large(caller, limit, () => read(player));
    const shown = items.map((view) => view.json(player.id, backend.now()));
    return writtenList<List<Shown>>(shown, next);
  }

  app.get('/v1/matches', {
    config: { access: 'player' },
    schema: {
      operationId: 'listMatches',
      summary: 'Your matches, newest first',
      tags,
      querystring: MatchesQuery,
      response: ok(MatchList),
    },
    handler({ caller, query }) {
      return listed(caller, query.limit, (player) => backend.matches.list(player, statusesOf(query), query));
    },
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
    handler: ({ caller, query }) => listed(caller, query.limit, (player) => backend.matches.challenges(player, query)),
  });

  app.get('/v1/matches/:id', {
    config: { access: 'watcher' },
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
        operation: { type: 'read', match: params.id },
        seconds: after === undefined ? 0 : wait,
        until: ({ version }) => version > (after ?? 0),
      }),
  });

  app.put('/v1/matches/:id/rounds/:n/move', {
    config: { access: 'player', isMove: true },
    schema: {
      operationId: 'move',
      summary: 'Play a gesture; safe to send again',
      tags,
      params: RoundPath,
      querystring: MoveQuery,
      body: Move,
      response: ok(Match),
    },
    handler: ({ params: { id, n }, query, body }, reply) =>
      polls.answer(reply, {
        operation: { type: 'move', match: id, round: n, gesture: body.gesture },
        seconds: query.wait ?? 0,
        until: (view) => view.isPast(n),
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
