import { expect, test } from 'vitest';
import { seatName, shownName } from './names.ts';

test.each([
  [{ name: 'ada' }, 'ada'],
  [{ name: 'young' }, 'young'],
  [{ name: 'champion', kind: 'bot' }, 'champion'],
  [{ name: 'deleted player', erased: true }, 'deleted player'],
  [{ name: 'Champion', kind: 'player' }, '“Champion” (a person)'],
  [{ name: 'deleted player' }, '“deleted player” (a person)'],
  [{ name: 'Ｙo\u200bu.' }, '“Ｙo\u200bu.” (a person)'],
  [{ name: 'ada (you)' }, '“ada (you)” (a person)'],
])('%j is shown as %s', (person, expected) => {
  expect(shownName(person, ['champion'])).toBe(expected);
});

test('namesakes get tags that do not depend on their seats, and a typed tag fools nobody', () => {
  const seat = (id, name) => ({ kind: 'player', id, name });
  const seats = [seat('one', 'Sam'), seat('two', 'sam '), seat('three', 'Ada'), seat('four', '🙂'), seat('five', '🙃')];
  const namesIn = (seats) => seats.map((_, at) => seatName({ seats }, at + 1));
  const names = namesIn(seats);
  expect(names.join()).toMatch(/^Sam #\d\d,sam {2}#\d\d,Ada,🙂,🙃$/u);
  expect(namesIn(seats.toReversed())).toEqual(names.toReversed());
  expect(namesIn([...seats, seat('six', names[0])]).at(-1)).toMatch(/^Sam #\d\d #\d\d$/);

  const crowd = Array.from({ length: 256 }, (_, at) => seat(`id${at}`, 'Sam'));
  expect(new Set(namesIn(crowd)).size).toBe(256);
});
