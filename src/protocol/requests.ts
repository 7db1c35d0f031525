import { z } from 'zod';
import { MAX_OWN_GESTURES } from '../core/draft.ts';
import { MAX_ROUNDS, MAX_SEATS, USUAL_SEATS } from '../core/format.ts';
import { isPrintable } from '../core/names.ts';

export const MAX_BYTES = 16 * 1024;
export const MAX_RULE_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_WAIT = 25;

/** Counts code points, as JSON Schema does, so that an emoji is one character. */
const label = (most: number) =>
  z
    .string()
    .trim()
    .refine((text) => text !== '' && [...text].length <= most, `must be 1 to ${most} characters`)
    .refine(isPrintable, 'must not hold control or direction-override characters')
    .meta({ minLength: 1, maxLength: most });

/** Taken as it is. */
export const exact = (most: number, least = 1) =>
  z
    .string()
    .refine((text) => text.length >= least && [...text].length <= most, `must be ${least} to ${most} characters`)
    .meta({ minLength: least, maxLength: most });

/** The last of these is Braille's blank, which Unicode counts as a symbol. */
export const name = label(32)
  .refine((text) => /[^\p{Z}\p{M}\p{Cf}\p{DI}\u2800]/u.test(text), 'must hold something visible')
  .meta({ minLength: 1, maxLength: 32 });

export const pool = label(64);

/** A proxy turns "%2F" back into a slash, and any client resolves dots, before the server sees the URL. */
export const isPathSegment = (name: string): boolean => !/\/|^\.\.?$/.test(name);
export const NOT_A_SEGMENT = 'a name is part of a URL, so it cannot hold "/" or be only dots';

export const SignUp = z.strictObject({ name }).meta({ id: 'SignUp' });

export const Rename = z.strictObject({ name }).meta({ id: 'Rename' });

const length = z.int().min(1).max(MAX_ROUNDS).nullish();
const seconds = z
  .int()
  .min(1)
  .max(7 * 86_400)
  .nullish();
export const settings = {
  rules: z.string().nullish().describe('A name from GET /v1/rules. Default: classic.'),
  firstTo: length.describe('Wins needed; drawn rounds are replayed. Default: 2.'),
  rounds: length.describe('In place of firstTo: a fixed number of rounds, in which draws count.'),
  moveSeconds: seconds.describe('Default: 300; 30 in a quick match, and 60 in a group.'),
};
export const oneFormat = ({ firstTo, rounds }: { firstTo?: unknown; rounds?: unknown }) => !(firstTo && rounds);
export const NOT_BOTH = 'give firstTo or rounds, not both';

export const pick = z
  .enum(['winner', 'loser'])
  .nullish()
  .describe('In place of firstTo: makes a group, which plays until one seat is left.');

/** Whether a request that has `pick` has none of these other fields. */
export const pickExcludes =
  <Field extends string>(...fields: Field[]) =>
  (request: Partial<Record<Field | 'pick', unknown>>) =>
    request.pick == null || fields.every((field) => request[field] == null);

export const requestId = exact(64).nullish().describe('Sending the same one again gives the same match.');

/** It is checked by the reader of rule files, which says what is wrong in a game's terms. */
const ownRules = (z.looseObject({}) as z.ZodType<object>)
  .nullish()
  .describe(`In place of rules: a JSON rule file, as in RuleFile, of at most ${MAX_OWN_GESTURES} gestures.`);

export const NewMatch = z
  .strictObject({
    ...settings,
    ownRules,
    bot: z.string().nullish().describe('A name from GET /v1/bots.'),
    opponent: z.string().nullish().describe("In place of bot: a player's id, to challenge them."),
    pick,
    capacity: z.int().min(2).max(MAX_SEATS).nullish().describe(`With pick: the most seats. Default: ${USUAL_SEATS}.`),
    hostPlays: z
      .boolean()
      .nullish()
      .describe('With pick: false if you only host, and are never picked. Default: true.'),
    waitSeconds: seconds.describe('How long an invite or challenge stands. Default: a day.'),
    requestId,
  })
  .refine(oneFormat, NOT_BOTH)
  .refine(({ bot, opponent }) => bot == null || opponent == null, 'give bot or opponent, not both')
  .refine(({ ownRules, rules }) => ownRules == null || rules == null, 'give rules or ownRules, not both')
  .refine(({ ownRules, opponent }) => ownRules == null || opponent == null, 'a challenge cannot have ownRules')
  .refine(pickExcludes('firstTo', 'rounds', 'bot', 'opponent'), 'a group has no firstTo, rounds, bot or opponent')
  .refine(({ pick, capacity }) => capacity == null || pick != null, 'capacity needs pick')
  .refine(({ pick, hostPlays }) => hostPlays == null || pick != null, 'hostPlays needs pick')
  .refine(
    ({ capacity, hostPlays }) => hostPlays !== false || capacity !== 2,
    'capacity must be at least 3 if the host does not play',
  )
  .meta({ id: 'NewMatch', examples: [{ bot: 'champion' }] });

export const QuickMatch = z
  .strictObject({
    ...settings,
    pool: pool
      .nullish()
      .describe('Pairs only with those who give the same label. If the studio has declared it, its settings apply.'),
  })
  .refine(oneFormat, NOT_BOTH)
  .meta({ id: 'QuickMatch', examples: [{ rules: 'classic' }] });

export const Join = z
  .strictObject({
    invite: z.string(),
    groups: z
      .boolean()
      .nullish()
      .describe("True says that you can show a group. Without it, a group's code is refused."),
  })
  .meta({ id: 'Join' });

const removed = z.string().nullish().describe('To cancel, for the host of a group: the id of a player to remove.');

export const Cancel = z.strictObject({ player: removed }).meta({ id: 'Cancel' });

export const Move = z.strictObject({ gesture: z.string() }).meta({ id: 'Move', examples: [{ gesture: 'rock' }] });

export const Nothing = z.strictObject({});

/** A number in a URL. Blank text would otherwise be read as 0. */
const numeral = (schema: z.ZodNumber) =>
  z.preprocess((text) => (typeof text === 'string' && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text), schema);

export const wait = numeral(z.number().min(0).max(MAX_WAIT)).optional();
const limit = numeral(z.int().min(1).max(1000)).default(100);
const cursor = z.string().max(300).optional().describe('The "next" of the page before.');

export const PageQuery = z.strictObject({ cursor, limit });

export const MatchesQuery = z.strictObject({
  status: z
    .string()
    .regex(
      /^(waiting|playing|finished)(,(waiting|playing|finished))*$/,
      'must be waiting, playing or finished, or several with commas',
    )
    .optional(),
  cursor,
  limit,
});

export const statusesOf = (query: { status?: string }) =>
  (['waiting', 'playing', 'finished'] as const).filter((status) => query.status?.includes(status) ?? true);

export const LeaderboardQuery = PageQuery.extend({
  pool: pool.optional().describe("A community's ratings, in place of the public ones."),
});

export const StatsQuery = z.strictObject({
  opponent: z.string().optional().describe("A player's id, for the matches against them alone."),
});

export const PollQuery = z.strictObject({
  after: numeral(z.int().min(0)).optional().describe('Answer once the version is higher than this.'),
  wait: wait.describe(`With after: the most seconds to wait. Default: ${MAX_WAIT}.`),
});

export const MoveQuery = z.strictObject({ wait: wait.describe('The most seconds to wait for the round to end.') });

export const JudgeQuery = z.strictObject({ player: z.string(), opponent: z.string() });

export const RulesPath = z.object({ name: z.string().describe("A rule set's name, from GET /v1/rules.") });
export const PoolPath = z.object({
  name: z.string().trim().describe('The name of a pool that the studio has declared.'),
});
export const PlayerPath = z.object({ id: z.string().describe("The player's id, which is not their account.") });
export const MatchPath = z.object({ id: z.string().describe("The match's id, from any answer that showed it.") });
export const RoundPath = MatchPath.extend({
  n: numeral(z.int().min(0)).describe('The open round: the "round" of the match as you last saw it, counted from 1.'),
});

export const FrameId = z.union([z.string(), z.number()]);

const frame = <Type extends string>(...types: [Type, ...Type[]]) => ({ type: z.literal(types), id: FrameId.nullish() });
const move = { ...frame('move'), round: z.int().min(0), gesture: z.string() };
const hello = z.strictObject({ ...frame('hello'), token: z.string() }).meta({ id: 'HelloFrame' });

const ping = z.strictObject(frame('ping')).meta({ id: 'ClientPingFrame' });

/** The requests that need no more than a match's id. Each is a frame, a route, and a client's method of the same name. */
const MATCH_VERBS = [
  'read', // The exception: its route is a GET, and its method is `match`.
  'accept',
  'cancel',
  'resign',
  'rematch',
] as const;
/** `start` has a frame of its own, because a new value in a released enum would break generated clients. */
export type MatchVerb = (typeof MATCH_VERBS)[number] | 'start';

/** What a match's socket takes. */
export const MatchSocketFrame = z.discriminatedUnion('type', [
  hello,
  ping,
  z.strictObject(move).meta({ id: 'SeatedMoveFrame' }),
]);

/** What a player's socket takes. */
export const PlayerFrame = z.discriminatedUnion('type', [
  hello,
  ping,
  NewMatch.safeExtend(frame('create')).meta({ id: 'CreateFrame' }),
  QuickMatch.safeExtend(frame('quick')).meta({ id: 'QuickFrame' }),
  Join.extend(frame('join')).meta({ id: 'JoinFrame' }),
  z.strictObject({ ...move, match: z.string() }).meta({ id: 'MoveFrame' }),
  z
    .strictObject({ ...frame(...MATCH_VERBS), match: z.string(), player: removed })
    .refine(({ type, player }) => player == null || type === 'cancel', 'only cancel takes a player')
    .meta({ id: 'ActionFrame' }),
  z.strictObject({ ...frame('start'), match: z.string() }).meta({ id: 'StartFrame' }),
  z.strictObject({ ...frame('hurry'), match: z.string(), round: z.int().min(0) }).meta({ id: 'HurryFrame' }),
]);
