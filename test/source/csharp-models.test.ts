// The C# models are written by hand, and their serialiser skips a field that it does not know. These tests notice.
import { expect, test } from 'vitest';
import { z } from 'zod';
import * as requests from '../../src/protocol/requests.ts';
import * as responses from '../../src/protocol/responses.ts';
import { CLASSES, CODE, memberFor } from './csharp-source.ts';

/** The C# type that each answer is read into. What an answer holds is found through that type's members. */
const ANSWERS = {
  Leader: 'Standing',
  Leaderboard: 'Page<Standing>',
  Match: 'Match',
  MatchList: 'Page<Match>',
  NewPlayer: 'Player',
  NewToken: 'NewToken',
  Pool: 'Pool',
  Problem: 'Reply',
  Profile: 'Profile',
  Result: 'Result',
  Round: 'Round',
  RoundList: 'Page<Round>',
  RuleSet: 'RuleSet',
  RuleSummary: 'RuleSet',
  Seat: 'Seat',
  ServerFrame: 'Reply',
  Stats: 'Stats',
};

/** The C# type that each body or frame is written from. A game chooses its settings, so those must be public. */
const BODIES = {
  Cancel: 'Request',
  Join: 'Request',
  Move: 'Request',
  NewMatch: 'MatchSettings',
  PlayerFrame: 'Request',
  QuickMatch: 'MatchSettings',
  SignUp: 'Player',
};

/** These have no model, since the client writes them into a URL. */
const QUERIES = ['LeaderboardQuery', 'MatchesQuery', 'PageQuery', 'StatsQuery'];

/** The schemas that the C# client has no use for, under the reason why. */
const LEFT_OUT = {
  "Only the studio's server, which has the admin key, is given these.": [
    'AdminLeader',
    'AdminLeaderboard',
    'AdminMatch',
    'AdminMatchList',
    'AdminPlayer',
    'AdminPlayerList',
    'ResultList',
    'SignedIn',
  ],
  'This is for whoever runs the server.': ['Health'],
  'A game chooses its own bots and rule sets, so the client lists neither.': ['Bot', 'BotList', 'RuleList'],
  'The client has no call that judges a pair of gestures or renames a player.': ['JudgeQuery', 'Verdict', 'Rename'],
  "A session moves and waits on the player's socket alone.": ['MatchSocketFrame', 'MoveQuery', 'PollQuery'],
  'The parts of a path are not named in a request.': ['MatchPath', 'PlayerPath', 'PoolPath', 'RoundPath', 'RulesPath'],
};

/** Each exported schema that has fields, as JSON Schema, in which there are far fewer ways to nest than in zod. */
function schemasIn(module, io) {
  return Object.entries(module)
    .filter(([, value]) => value instanceof z.ZodType)
    .map(([name, schema]) => [name, z.toJSONSchema(schema, { io })])
    .filter(([, schema]) => fieldsOf(schema).length > 0);
}

/** The fields of every object that a schema allows, even as an item of a list or a value of a map. */
function fieldsOf(schema, root = schema) {
  const { $ref, properties = {}, items, additionalProperties } = schema;
  if ($ref) return fieldsOf(root.$defs[$ref.split('/').at(-1)], root);
  const inner = [schema.anyOf, schema.oneOf, schema.allOf, schema.prefixItems, items, additionalProperties];
  const innerFields = inner.flat().flatMap((part) => (part ? fieldsOf(part, root) : []));
  return [...Object.entries(properties), ...innerFields];
}

/** Gives Seat for `Seat[]` and for a dictionary of them, and Page with the argument Match for `Page<Match>`. */
function classOf(type) {
  const itemType = type.replace(/^Dictionary<string, (.*)>$/, '$1').replace(/[[\]?]/g, '');
  const [, name, argument] = itemType.match(/^([^<]*)(?:<(.*)>)?$/);
  return { model: CLASSES.get(name), argument };
}

/** Says what must be added for a C# type to hold all of a schema. `path` is how the schema was reached. */
function gapsIn(type, schema, path, root = schema) {
  const { model, argument } = classOf(type);
  const fields = fieldsOf(schema, root);
  if (fields.length > 0 && !model) return [`${path} has fields, so it needs a [DataContract] class, not ${type}.`];
  return fields.flatMap(([field, fieldSchema]) => {
    const member = memberFor(model, field);
    if (!member) {
      const place = `class ${model.name} in clients/csharp/${model.file}`;
      return [`Add [DataMember(Name = "${field}")] to ${place}, for ${path}.${field}.`];
    }
    return gapsIn(member.type.replace(/\bT\b/, argument), fieldSchema, `${path}.${field}`, root);
  });
}

const exported = [...schemasIn(responses, 'output'), ...schemasIn(requests, 'input')];
const schemas = new Map(exported);

/** Vitest cuts a long value short, so the advice is given as the assertion's message. */
const expectNone = (advice) => expect(advice.length, [...new Set(advice), ''].join('\n')).toBe(0);

test('every schema is modelled in C#, or is left out for a reason', () => {
  const listed = [Object.keys(ANSWERS), Object.keys(BODIES), QUERIES, ...Object.values(LEFT_OUT)].flat();
  const advice = 'Model a new schema in clients/csharp and list it in this file, or give its reason in LEFT_OUT.';
  expect(exported.map(([name]) => name).sort(), advice).toEqual(listed.sort());
});

test.each(Object.entries(ANSWERS))('the C# client reads all of %s into %s', (name, type) => {
  expectNone(gapsIn(type, schemas.get(name), name));
});

test.each(Object.entries(BODIES))('the C# client can send all of %s from %s', (name, type) => {
  expectNone(gapsIn(type, schemas.get(name), name));
});

test.each(QUERIES)('the C# client names each parameter of %s in some URL', (name) => {
  const isSent = (field) => new RegExp(`[?&]${field}=|Query\\("${field}"`).test(CODE);
  const unsent = fieldsOf(schemas.get(name)).filter(([field]) => !isSent(field));
  expectNone(unsent.map(([field]) => `Let the call in clients/csharp that sends ${name} give "${field}".`));
});

test("each of a game's settings is copied into the frame that is sent", () => {
  const settings = [...CLASSES.get('MatchSettings').members.values()];
  const copies = settings.map(({ name }) => `${name} = settings.${name},`);
  const missing = copies.filter((copy) => !CODE.includes(copy));
  expectNone(missing.map((copy) => `Add "${copy}" to Request.From in clients/csharp/Wire.cs.`));
});
