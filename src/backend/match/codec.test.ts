// A field that is added to a match must be stored, and must be either shown or kept back on purpose. The compiler makes
// `decode` name every field, and these tests go by what it gives, so they fail until the new one is dealt with here too.
import { expect, test } from 'vitest';
import { builtIn } from '../../core/index.ts';
import { Match } from '../../protocol/responses.ts';
import { noteActivity } from './absences.ts';
import { decode, encode } from './codec.ts';
import { decide } from './decide.ts';
import { sameVersion } from './record.ts';
import { createMatch } from './seating.ts';

const KEPT_BACK = null;

/** Where each stored field is in a client's view. The C# models are held to that view by a test of their own. */
const SHOWN_AS = {
  id: 'id',
  version: 'version',
  status: 'status',
  origin: 'origin',
  request: KEPT_BACK,
  createdAt: 'createdAt',
  startedAt: KEPT_BACK,
  finishedAt: 'finishedAt',
  finishOrder: KEPT_BACK,
  deadline: 'deadline',
  allowedMs: KEPT_BACK,
  wasExtended: KEPT_BACK,
  checkAt: KEPT_BACK,
  rules: 'rules',
  rulesId: KEPT_BACK,
  ownRules: 'ownRules',
  moveSeconds: 'moveSeconds',
  rated: 'rated',
  capacity: 'capacity',
  'seats.kind': 'seats.kind',
  'seats.id': 'seats.id',
  'absences.since': KEPT_BACK,
  'absences.isAway': 'seats.away',
  'absences.sawStart': 'seats.excused',
  ownerCameLate: 'seats.excused',
  'state.format': 'firstTo',
  'state.round': 'round',
  'state.scores': 'seats.score',
  'state.pending': 'you.gesture',
  'state.out': 'seats.out',
  'state.outBy': 'seats.outBy',
  'state.result.winner': 'result.winner',
  'state.result.loser': 'result.loser',
  'state.result.by': 'result.by',
  'seal.salt': KEPT_BACK,
  'seal.commitment': 'seats.commitment',
  'last.round': 'last.round',
  'last.gestures': 'last.gestures',
  'last.nets': 'last.nets',
  'last.winner': 'last.winner',
  'last.reason': 'last.reason',
  'last.salt': 'last.salt',
  recent: KEPT_BACK,
  cancelled: 'cancelled',
  evicted: 'evicted',
  ratingChanges: 'seats.ratingChange',
  'rematch.id': 'rematch.id',
  'rematch.offeredBy': 'rematch.offeredBy',
  'group.removals': 'removed',
  'group.removedSeats': 'seats.removed',
  'group.awaited': KEPT_BACK,
  'group.nextCode': KEPT_BACK,
};

const join = (player) => ({ type: 'join', player, canShowGroup: true });
const move = (player, round, gesture, houseMove) => ({ type: 'move', player, round, gesture, houseMove });
const checkClocks = (ruling) => ({ type: 'check-clocks', cutoff: 20_000, rule: () => ruling });

/** Every state that a match passes through. A step is an action, or a function for what no action does. */
function statesOf(
  id,
  format,
  steps,
  { origin = { kind: 'invite', code: id }, request = null, hostPlays, ...more } = {},
) {
  const settings = {
    rules: 'classic',
    rulesId: 'one',
    ownRules: false,
    format,
    moveSeconds: 10,
    rated: false,
    ...more,
  };
  const states = [
    createMatch({ id, createdAt: id.length, origin, request, owner: 'a', settings, waitMs: 99, hostPlays }, 0).match,
  ];
  for (const [now, step] of steps.entries()) {
    const before = states.at(-1);
    states.push(typeof step === 'function' ? step(before) : decide(before, step, now, builtIn('classic')).match);
  }
  return states;
}

/** Between them, these give every field at least two values. */
const SAMPLES = [
  ...statesOf('pair', { firstTo: 1 }, [
    { type: 'start-absence', absent: 'a', lastSeenAt: 0 },
    join('b'),
    { type: 'start-absence', absent: 'b', lastSeenAt: 9 },
    checkClocks('extend'),
    (match) => noteActivity(match, 'a', 20_000),
    move('a', 1, 'rock'),
    move('b', 1, 'paper'),
    (match) => sameVersion(match, { ratingChanges: [-1.5, 1.5], finishOrder: 2 }),
    { type: 'note-rematch', rematch: { id: 'next', offeredBy: 1 } },
    { type: 'note-rematch', rematch: { id: 'another', offeredBy: 2 } },
  ]),
  ...statesOf('against a bot', { rounds: 3 }, [
    { type: 'seat-bot', bot: 'copy', houseMove: { gesture: 'paper', salt: 'first' } },
    move('a', 1, 'paper', { gesture: 'rock', salt: 'second' }),
    { type: 'void' },
  ]),
  ...statesOf('evicted', { firstTo: 1 }, [join('b'), { type: 'evict', evicted: 'b' }]),
  ...statesOf(
    'hosted',
    { pick: 'winner', seats: 3 },
    [
      (match) => sameVersion(match, { group: { ...match.group, awaited: ['a', 'd'] } }),
      ...[join('b'), join('c'), { type: 'start', player: 'a' }, { type: 'remove', player: 'a', removed: 'b' }],
      { type: 'note-rematch', rematch: null, group: { nextCode: 'CODE' } },
    ],
    { hostPlays: false },
  ),
  ...statesOf('withdrawn', { pick: 'winner', seats: 2 }, [{ type: 'cancel', player: 'a' }]),
  ...statesOf(
    'group',
    { pick: 'loser', seats: 4 },
    [
      ...[join('b'), join('c'), { type: 'start', player: 'a' }],
      ...[move('a', 1, 'paper'), move('b', 1, 'rock'), move('c', 1, 'rock')],
      ...[move('b', 2, 'rock'), checkClocks('enforce')],
    ],
    {
      rules: 'other',
      rulesId: 'two',
      ownRules: true,
      moveSeconds: 5,
      rated: true,
      request: { key: 'key', settings: 'hash' },
    },
  ),
];

const isObject = (value) => typeof value === 'object' && value !== null;

/** Each field of a value, by its path, in which an item of a list has no part of its own. */
function* fieldsIn(value, path = []) {
  const name = path.join('.');
  if (name in SHOWN_AS || !isObject(value)) return yield [name, value];
  for (const [key, part] of Object.entries(value)) yield* fieldsIn(part, Array.isArray(value) ? path : [...path, key]);
}

/** The different values that each field has in the samples, once they have been stored and read. */
function valuesByField() {
  const fields = SAMPLES.flatMap((match) => [...fieldsIn(decode(encode(match)))]);
  const isEmptyPart = (name) => fields.some(([other]) => other.startsWith(`${name}.`));
  const byField = new Map();
  for (const [name, value] of fields) byField.set(name, (byField.get(name) ?? new Set()).add(JSON.stringify(value)));
  return new Map([...byField].filter(([name]) => !isEmptyPart(name)));
}

/** The schema of a field of a view, or nothing if there is no such field. */
function schemaAt(path) {
  const withoutWrappers = (schema) => (schema?.unwrap ? withoutWrappers(schema.unwrap()) : schema);
  return path.split('.').reduce((schema, key) => withoutWrappers(schema)?.shape?.[key], Match);
}

test('every state of a match comes back from its row as it was', () => {
  for (const match of SAMPLES) expect(decode(encode(match))).toEqual(match);
});

test('the samples try every field, so that one which is not stored would be noticed', () => {
  const untried = [...valuesByField()].filter(([, values]) => values.size < 2).map(([name]) => name);
  expect(untried, 'Add a step to SAMPLES that sets each of these').toEqual([]);
});

test('every stored field has a place in the view, or is kept back on purpose', () => {
  expect([...valuesByField().keys()].sort(), 'Say in SHOWN_AS what becomes of it').toEqual(
    Object.keys(SHOWN_AS).sort(),
  );
  const missing = Object.values(SHOWN_AS).filter((path) => path !== KEPT_BACK && !schemaAt(path));
  expect(missing, 'Add these to protocol/responses.ts').toEqual([]);
});
