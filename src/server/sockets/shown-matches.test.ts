import { expect, test } from 'vitest';
import { ShownMatches } from './shown-matches.ts';

const idsIn = (shown) => [...shown.all()].map(({ id }) => id).join('');

function endAll(shown, ids) {
  for (const id of ids) shown.keep({ id }, true);
}

test('a socket that lives long keeps its open matches, and only a few that are over', () => {
  const shown = new ShownMatches();
  shown.keep({ id: 'X' }, false);
  endAll(shown, 'abcdefghijk');
  expect(idsIn(shown)).toBe('Xjk');
});

test('a match is kept until the requests that were under way at its end have been answered', () => {
  const shown = new ShownMatches();
  const early = shown.beginRequest();
  endAll(shown, 'abcde');
  const late = shown.beginRequest();
  endAll(shown, 'fghij');
  expect(idsIn(shown)).toBe('abcdefghij');
  shown.endRequest(early);
  endAll(shown, 'k');
  expect(idsIn(shown)).toBe('fghijk');
  shown.endRequest(late);
  endAll(shown, 'lmn');
  expect(idsIn(shown)).toBe('');
});

test('a group that its player has left and joined again is kept', () => {
  const shown = new ShownMatches();
  endAll(shown, 'X');
  shown.keep({ id: 'X' }, false);
  endAll(shown, 'abcdefgh');
  expect(idsIn(shown)).toBe('X');
});
