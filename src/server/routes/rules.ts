import { JudgeQuery, LeaderboardQuery, PageQuery, RulesPath } from '../../protocol/requests.ts';
import { BotList, Leaderboard, RuleList, RuleSet, Verdict } from '../../protocol/responses.ts';
import { ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function ruleRoutes(app: App, { backend, limiter }: Services): void {
  const { ruleSets } = backend;
  const tags = ['Rules and bots'];

  app.get('/v1/rules', {
    config: { access: 'anyone' },
    schema: {
      operationId: 'listRules',
      summary: 'List the rule sets',
      tags,
      querystring: PageQuery,
      response: ok(RuleList),
    },
    handler: ({ query }) => ruleSets.list(query),
  });

  app.get('/v1/rules/:name', {
    config: { access: 'anyone' },
    schema: { operationId: 'getRules', summary: 'Who beats whom', tags, params: RulesPath, response: ok(RuleSet) },
    handler: ({ caller, params }) => limiter.large(caller, 1, () => ruleSets.read(params.name)),
  });

  app.get('/v1/rules/:name/judge', {
    config: { access: 'anyone' },
    schema: {
      operationId: 'judge',
      summary: 'Decide one round, as the player sees it',
      tags,
      params: RulesPath,
      querystring: JudgeQuery,
      response: ok(Verdict),
    },
    handler: ({ params, query }) => ruleSets.judge(params.name, query.player, query.opponent),
  });

  app.get('/v1/rules/:name/leaderboard', {
    config: { access: 'anyone' },
    schema: {
      operationId: 'getLeaderboard',
      summary: 'Rated players, best first',
      tags,
      params: RulesPath,
      querystring: LeaderboardQuery,
      response: ok(Leaderboard),
    },
    handler: ({ caller, params, query }) =>
      limiter.large(caller, query.limit, () => ruleSets.leaderboard(params.name, query)),
  });

  app.get('/v1/bots', {
    config: { access: 'anyone' },
    schema: {
      operationId: 'listBots',
      summary: 'List the house bots',
      tags,
      querystring: PageQuery,
      response: ok(BotList),
    },
    handler: ({ query }) => ruleSets.listBots(query),
  });
}
