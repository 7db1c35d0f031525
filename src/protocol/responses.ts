import { z } from 'zod';
import { MAX_SEATS } from '../core/format.ts';
import { STATUS } from './codes.ts';

const seatNumber = z.int().min(1).max(MAX_SEATS);
const time = z.string().meta({ format: 'date-time' });
const cancelled = z.string().nullable().describe('Why a match was cancelled: withdrawn, declined, expired or voided.');

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('For people.'),
    code: z.string().describe(`For programs. Today one of: ${Object.keys(STATUS).join(', ')}.`),
    cancelled: cancelled.optional(),
    faults: z.array(z.string()).optional().describe('With invalid-rules: what is wrong, as sentences.'),
    matchId: z.string().optional().describe('With match-full, for a group: the game that can be watched.'),
  })
  .meta({ id: 'Problem' });

export const RuleSummary = z
  .object({
    name: z.string(),
    description: z.string().nullable(),
    gestures: z.array(z.string()),
    emoji: z.record(z.string(), z.string()).describe('How to draw each gesture that has one, by its name.'),
  })
  .meta({ id: 'RuleSummary' });

const Win = z.object({ winner: z.string(), loser: z.string(), reason: z.string() }).meta({ id: 'Win' });

export const RuleSet = RuleSummary.extend({ wins: z.array(Win).describe('Any other pair draws.') }).meta({
  id: 'RuleSet',
});

export const Verdict = z
  .object({ outcome: z.enum(['win', 'lose', 'draw']), reason: z.string() })
  .meta({ id: 'Verdict' });

export const Bot = z.object({ name: z.string(), description: z.string() }).meta({ id: 'Bot' });

const player = { id: z.string(), name: z.string() };
const erased = z.boolean().optional().describe('Left out unless true: the player has been erased.');
const rating = {
  rating: z.number(),
  deviation: z.number(),
  matches: z.int(),
  points: z.number().describe('The rating less twice the deviation, rounded. A leaderboard goes by this.'),
  provisional: z.boolean().describe('Whether the deviation is over 110.'),
};

export const NewPlayer = z
  .object({ ...player, token: z.string().describe('Shown this once.') })
  .meta({ id: 'NewPlayer' });

export const NewToken = z.object({ token: z.string().describe('Shown this once.') }).meta({ id: 'NewToken' });

export const SignedIn = NewPlayer.extend({ expiresAt: time }).meta({ id: 'SignedIn' });

export const Leader = z
  .object({ ...player, ...rating, rank: z.int().describe('Equal points share one.') })
  .meta({ id: 'Leader' });

export const AdminLeader = Leader.extend({ account: z.string().nullable() }).meta({ id: 'AdminLeader' });

const Rating = z
  .object({ rules: z.string(), ...rating, rank: z.int().nullable().describe('Null past 10,000.') })
  .meta({ id: 'Rating' });

const PoolRating = Rating.extend({ pool: z.string() }).meta({ id: 'PoolRating' });

export const Profile = z
  .object({
    ...player,
    wins: z.int(),
    losses: z.int(),
    draws: z.int(),
    ratings: z.array(Rating),
    poolRatings: z.array(PoolRating).describe('The 20 last played.'),
  })
  .meta({ id: 'Profile' });

export const AdminPlayer = Profile.extend({ account: z.string().nullable(), banned: z.boolean() }).meta({
  id: 'AdminPlayer',
});

export const Pool = z
  .object({
    name: z.string(),
    rules: z.string(),
    firstTo: z.int().nullable(),
    rounds: z.int().nullable(),
    moveSeconds: z.int(),
    endsAt: time.nullable(),
    status: z.enum(['open', 'closing', 'final']).describe("Once it is final, no match changes the pool's leaderboard."),
  })
  .meta({ id: 'Pool' });

const Tally = z.object({ wins: z.int(), losses: z.int(), draws: z.int() }).meta({ id: 'Tally' });

const GestureStats = z
  .object({ rules: z.string(), gesture: z.string(), played: z.int(), won: z.int() })
  .meta({ id: 'GestureStats' });

const Opponent = z.object({ ...player, erased, ...Tally.shape }).meta({ id: 'Opponent' });

export const Stats = z
  .object({
    matches: z.int().describe('How many matches the figures come from: the last 100 to finish, at most.'),
    people: Tally,
    bots: Tally,
    streak: z
      .int()
      .describe('Wins in a row up to the match that finished last; negative for losses, and 0 after a draw.'),
    gestures: z.array(GestureStats).describe('Most played first, from the newest 1,000 rounds.'),
    habit: z
      .string()
      .nullable()
      .describe('The clearest habit under the rule set in habitRules, if one stands out from chance.'),
    habitRules: z.string().nullable().describe('The rule set with the most of those rounds. Null if there are none.'),
    opponents: z
      .array(Opponent)
      .describe('The people among those matches, the latest first, with your record against each.'),
  })
  .meta({ id: 'Stats' });

export const Round = z
  .object({
    round: z.int(),
    gestures: z.array(z.string().nullable()).describe('Of each seat. In a group, null for one that did not play.'),
    nets: z.array(z.int().nullable()).nullable().describe("In a group: each seat's wins less its losses."),
    winner: seatNumber.nullable(),
    reason: z.string(),
    salt: z.string().nullable().describe("Opens a house bot's commitment."),
  })
  .meta({ id: 'Round' });

export const Seat = z
  .object({
    kind: z.enum(['player', 'bot', 'open']),
    id: z.string().nullable(),
    name: z.string().nullable(),
    score: z.int(),
    moved: z.boolean(),
    out: z.int().nullable().describe('In a group: the round in which the seat dropped out, or became safe.'),
    outBy: z
      .string()
      .nullable()
      .describe('Why it is out. Today one of: score, timeout, resignation, removal, hosting, absence.'),
    commitment: z.string().nullable().describe("A house bot's hex SHA-256 of MATCH_ID:ROUND:GESTURE:SALT."),
    away: z.boolean().describe("The player's last socket has closed, and they have not been heard from since."),
    ratingChange: z.number().nullable(),
    excused: z
      .boolean()
      .optional()
      .describe(
        'Left out unless true: the player was away when the match began and has yet to move, so a timeout would abandon it.',
      ),
    erased,
    removed: z.boolean().optional().describe('Left out unless true: the host has removed the player since the start.'),
  })
  .meta({ id: 'Seat' });

export const Result = z
  .object({
    winner: seatNumber.nullable(),
    by: z.enum(['score', 'resignation', 'timeout', 'abandonment', 'cancellation']),
    loser: seatNumber.nullable().describe('The seat that was picked, in a group that was looking for a loser.'),
  })
  .meta({ id: 'Result' });

const Named = z.object(player).meta({ id: 'Named' });

const Invitee = z.object({ ...player, erased }).meta({ id: 'Invitee' });

const Rematch = z.object({ id: z.string(), offeredBy: seatNumber }).meta({ id: 'Rematch' });

const You = z
  .object({
    seat: seatNumber,
    gesture: z.string().nullable().describe('Your move in the open round.'),
    invite: z.string().nullable(),
  })
  .meta({ id: 'You' });

export const Status = z.enum(['waiting', 'playing', 'finished']);

export const Match = z
  .object({
    id: z.string(),
    version: z.int().describe('Rises with every change.'),
    status: Status,
    origin: z.string().describe('Today one of: bot, invite, quick, rematch, challenge, admin.'),
    createdAt: time,
    finishedAt: time.nullable(),
    serverTime: time,
    rules: z.string(),
    ownRules: z.boolean().describe("Whether the rule set is its maker's own, and not one that this server offers."),
    firstTo: z.int().nullable(),
    rounds: z.int().nullable(),
    pick: z.enum(['winner', 'loser']).nullable().describe('Null unless it is a group.'),
    capacity: z.int().describe('The most seats that it can have.'),
    moveSeconds: z.int(),
    rated: z.boolean(),
    seats: z.array(Seat).describe('Seat 1 first. A group lists only those who have joined.'),
    reservedFor: Named.nullable().describe('The only player who may take the open seat.'),
    offeredTo: Invitee.optional().describe(
      'Only for a challenge or a rematch offer that ended before it began: whom it was for.',
    ),
    round: z.int().describe('The open round; 0 before the start.'),
    deadline: time.nullable(),
    last: Round.nullable(),
    result: Result.nullable(),
    cancelled,
    evicted: z
      .boolean()
      .optional()
      .describe('Left out unless true: it ended because a player was banned or erased, and not by their own choice.'),
    rematch: Rematch.nullable(),
    you: You.nullable().describe('Null for a watcher.'),
    removed: z.boolean().optional().describe('Left out unless true: the host of this group has removed you.'),
  })
  .meta({ id: 'Match' });

/** The fields that a match is made with, and that never change. */
export const TERMS = {
  id: true,
  origin: true,
  createdAt: true,
  rules: true,
  ownRules: true,
  firstTo: true,
  rounds: true,
  pick: true,
  capacity: true,
  moveSeconds: true,
  rated: true,
} as const;

export const AdminMatch = Match.extend({
  pool: z.string().nullable(),
  tag: z.string().nullable(),
  accounts: z.array(z.string().nullable()).describe('Of each seat; null for a guest or a bot.'),
}).meta({ id: 'AdminMatch' });

export const ResultList = z
  .object({ items: z.array(AdminMatch), next: z.string().describe('Keep it, and ask again with it.') })
  .meta({ id: 'ResultList' });

const listOf = <T extends z.ZodType>(item: T, id: string) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('The cursor of the next page.') }).meta({ id });

export const RuleList = listOf(RuleSummary, 'RuleList');
export const BotList = listOf(Bot, 'BotList');
export const Leaderboard = listOf(Leader, 'Leaderboard');
export const AdminLeaderboard = listOf(AdminLeader, 'AdminLeaderboard');
export const MatchList = listOf(Match, 'MatchList');
export const AdminMatchList = listOf(AdminMatch, 'AdminMatchList');
export const AdminPlayerList = listOf(AdminPlayer, 'AdminPlayerList');
export const RoundList = listOf(Round, 'RoundList');

export const Health = z.object({ status: z.string() }).meta({ id: 'Health' });

const frame = <Type extends string>(type: Type) => ({
  type: z.literal(type),
  id: z.union([z.string(), z.number()]).optional().describe('That of the frame which this answers.'),
});

/** What either socket sends. */
export const ServerFrame = z.discriminatedUnion('type', [
  z.object({ ...frame('match'), match: Match }).meta({ id: 'MatchFrame' }),
  z.object({ ...frame('welcome'), player: Named }).meta({ id: 'WelcomeFrame' }),
  Problem.pick({ code: true, detail: true, cancelled: true, matchId: true })
    .extend({ ...frame('error'), retryAfter: z.number().optional().describe('In seconds.') })
    .meta({ id: 'ErrorFrame' }),
  z.object(frame('ping')).meta({ id: 'PingFrame' }),
]);
