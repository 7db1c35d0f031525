import { expect, test } from 'vitest';
import { shownName } from './names.ts';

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
