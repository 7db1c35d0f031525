import {
  Cancel,
  Join,
  MatchPath,
  type MatchVerb,
  NewMatch,
  Nothing,
  QuickMatch,
  RoundPath,
} from '../../protocol/requests.ts';
import { Match } from '../../protocol/responses.ts';
import { created, ok } from '../openapi.ts';
import { answer, matchWithInvite } from '../operations.ts';
import type { App, Services } from '../services.ts';

/** A read is a GET, in `play.ts`. */
type PostedVerb = Exclude<MatchVerb, 'read'>;
type About = { operationId: string; summary: string; tag: string };

/** Each of these is `POST /v1/matches/{id}/VERB`. */
const VERBS: Record<PostedVerb, About> = {
  accept: { operationId: 'acceptMatch', summary: 'Take the seat that is reserved for you', tag: 'Starting a match' },
  cancel: {
    operationId: 'cancelMatch',
    summary: 'Withdraw, decline or leave a waiting match, or remove someone from a group',
    tag: 'Starting a match',
  },
  start: {
    operationId: 'startMatch',
    summary: 'Start a group that you host, or whose host is away',
    tag: 'Starting a match',
  },
  rematch: { operationId: 'rematch', summary: 'Offer or accept a rematch', tag: 'Starting a match' },
  resign: { operationId: 'resign', summary: 'Give up', tag: 'Playing' },
};

/** The routes that answer at once with a match. Those that can wait, and the lists, are in `play.ts`. */
export function matchmakingRoutes(app: App, services: Services): void {
  const common = { tags: ['Starting a match'], response: ok(Match) };

  app.post('/v1/matches', {
    config: { access: 'player' },
    schema: {
      ...common,
      operationId: 'createMatch',
      summary: 'Play a house bot, challenge a player, or get an invite code for a friend or a group',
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
    handler: async ({ caller, body: { invite, groups } }) =>
      answer(services, caller, { type: 'join', match: await matchWithInvite(services, caller, invite), groups }),
  });

  app.post('/v1/matches/preview', {
    config: { access: 'viewer' },
    schema: { ...common, operationId: 'previewMatch', summary: 'See what a code invites to', body: Join },
    handler: async ({ caller, body }) =>
      answer(services, caller, { type: 'preview', match: await matchWithInvite(services, caller, body.invite) }),
  });

  app.post('/v1/matches/quick', {
    config: { access: 'player' },
    schema: {
      ...common,
      operationId: 'quickMatch',
      summary: 'Play whoever else is waiting',
      body: QuickMatch,
    },
    handler: ({ caller, body }) => answer(services, caller, { ...body, type: 'quick' }),
  });

  app.post('/v1/matches/:id/rounds/:n/hurry', {
    config: { access: 'player' },
    schema: {
      ...common,
      operationId: 'hurry',
      summary: 'Leave 5 seconds of a round, in a group that you only host',
      tags: ['Playing'],
      params: RoundPath,
      body: Nothing,
    },
    handler: ({ caller, params }) => answer(services, caller, { type: 'hurry', match: params.id, round: params.n }),
  });

  for (const [type, { operationId, summary, tag }] of Object.entries(VERBS) as [PostedVerb, About][]) {
    const body = type === 'cancel' ? Cancel : Nothing;
    app.post(`/v1/matches/:id/${type}`, {
      config: { access: 'player' },
      schema: { ...common, operationId, summary, tags: [tag], params: MatchPath, body },
      handler: ({ caller, params, body }) => answer(services, caller, { ...body, type, match: params.id }),
    });
  }
}
