import { gestureOf } from '../../lobby/catalog.ts';
import { pageOf } from '../../lobby/paging.ts';
import { viewRules } from '../../lobby/view.ts';
import { JudgeQuery, PageQuery, RulesPath } from '../../protocol/requests.ts';
import { BotList, Leaderboard, RuleList, RuleSet, Verdict } from '../../protocol/responses.ts';
import { ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function ruleRoutes(app: App, { lobby }: Services): void {
  const tags = ['Rules and bots'];
  const named = (name: string) => lobby.catalog.named(name, 'not-found').rules;
  const summaries = lobby.catalog.offered.map(({ name, gestures }) => ({ name, gestures: [...gestures] }));

  app.get('/v1/rules', {
    schema: {
      operationId: 'listRules',
      summary: 'List the rule sets',
      tags,
      querystring: PageQuery,
      response: ok(RuleList),
    },
    handler: ({ query }) => pageOf(query, summaries),
  });

  app.get('/v1/rules/:name', {
    schema: { operationId: 'getRules', summary: 'Who beats whom', tags, params: RulesPath, response: ok(RuleSet) },
    handler: ({ params }) => viewRules(named(params.name)),
  });

  app.get('/v1/rules/:name/judge', {
    schema: {
      operationId: 'judge',
      summary: 'Decide one round, as the player sees it',
      tags,
      params: RulesPath,
      querystring: JudgeQuery,
      response: ok(Verdict),
    },
    handler({ params, query }) {
      const rules = named(params.name);
      return rules.judge(gestureOf(rules, query.player), gestureOf(rules, query.opponent));
    },
  });

  app.get('/v1/rules/:name/leaderboard', {
    schema: {
      operationId: 'getLeaderboard',
      summary: 'Rated players, best first',
      tags,
      params: RulesPath,
      querystring: PageQuery,
      response: ok(Leaderboard),
    },
    handler: ({ params, query }) => lobby.players.leaderboard(named(params.name).name, query),
  });

  app.get('/v1/bots', {
    schema: {
      operationId: 'listBots',
      summary: 'List the house bots',
      tags,
      querystring: PageQuery,
      response: ok(BotList),
    },
    handler: ({ query }) => pageOf(query, lobby.house.listing),
  });
}
