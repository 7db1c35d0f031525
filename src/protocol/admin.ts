// The requests of the studio's backend.
import { z } from 'zod';
import { MAX_SEATS } from '../core/format.ts';
import {
  exact,
  isPathSegment,
  LeaderboardQuery,
  MatchesQuery,
  NOT_A_SEGMENT,
  NOT_BOTH,
  name,
  oneFormat,
  PageQuery,
  pick,
  pickExcludes,
  pool,
  requestId,
  settings,
  wait,
} from './requests.ts';

const account = exact(128).describe('Your own id for the player, taken exactly.');

export const SignIn = z
  .strictObject({
    account,
    name: name.describe("The player's name, if this makes the player."),
    guestToken: z.string().nullish().describe('A new account adopts this guest, with their history.'),
    tokenSeconds: z
      .int()
      .min(1)
      .max(366 * 86_400)
      .nullish()
      .describe('Default: 30 days.'),
  })
  .meta({ id: 'SignIn' });

export const PlayerUpdate = z
  .strictObject({
    name: name.nullish(),
    banned: z.boolean().nullish(),
    signOut: z.boolean().nullish().describe("True ends all of the player's tokens."),
  })
  .meta({ id: 'PlayerUpdate' });

export const NewAdminMatch = z
  .strictObject({
    players: z
      .array(z.string())
      .min(2)
      .max(MAX_SEATS)
      .describe('The ids for the seats, in order. More than two need pick.'),
    ...settings,
    pick,
    pool: pool.nullish().describe('A community, whose ratings are its own.'),
    rated: z.boolean().nullish().describe('Needs a pool.'),
    tag: exact(256, 0).nullish().describe('Your own label, which only you see.'),
    requestId,
  })
  .refine(oneFormat, NOT_BOTH)
  .refine(pickExcludes('firstTo', 'rounds'), 'a group has no firstTo or rounds')
  .refine(({ players, pick }) => pick != null || players.length === 2, 'give two players, or pick for a group')
  .refine(({ players }) => new Set(players).size === players.length, 'give different players')
  .refine(({ rated, pick }) => !rated || pick == null, 'a group cannot be rated')
  .refine(({ rated, pool }) => !rated || pool != null, 'a rated match needs a pool')
  .meta({ id: 'NewAdminMatch' });

export const PublishedRulesPath = z.object({
  name: z.string().trim().refine(isPathSegment, NOT_A_SEGMENT).describe('The name that clients will ask for.'),
});

const gestures = z.array(z.string());

/** This only describes the body. It is checked by the reader of rule files, which says what is wrong in a game's terms. */
export const RuleFile = z
  .strictObject({
    name: z.string().optional().describe("The path's name wins over this."),
    description: z.string().nullish().describe('Up to 200 characters.'),
    extends: z.string().optional().describe('A built-in rule set.'),
    gestures: gestures.optional().describe('Every gesture, in order.'),
    emoji: z.record(z.string(), z.string()).optional().describe('One emoji for each gesture that has one.'),
    beats: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('For each gesture, a list of those that it beats, or a map from each of them to a verb.'),
    cycle: gestures.optional().describe('In place of beats: an odd number of gestures, each of which beats half.'),
    eachBeats: z.enum(['next', 'previous']).optional().describe('Which half, in a cycle.'),
    draws: z.array(gestures).optional().describe('Pairs that tie.'),
  })
  .meta({
    id: 'RuleFile',
    examples: [{ extends: 'classic', emoji: { bomb: '💣' }, beats: { bomb: ['rock', 'paper'], scissors: ['bomb'] } }],
  });

export const NewPoolPath = z.object({
  name: pool
    .refine((text) => !/\/|^\.+$/.test(text), NOT_A_SEGMENT)
    .describe('The label that players give as their pool.'),
});

export const PoolSettings = z
  .strictObject({
    ...settings,
    endsAt: z.iso.datetime({ offset: true }).nullish().describe('A time in the future, or null for no end.'),
  })
  .refine(oneFormat, NOT_BOTH)
  .meta({ id: 'PoolSettings' });

export const AdminLeaderboardQuery = LeaderboardQuery.extend({
  rules: z.string().optional().describe("Default: the pool's rule set if it is declared, and otherwise classic."),
});

export const AccountQuery = PageQuery.extend({ account });

export const AdminMatchesQuery = MatchesQuery.extend({ player: z.string().optional() });

export const ResultsQuery = PageQuery.extend({
  wait: wait.describe('The most seconds that an empty page waits for a result.'),
});
