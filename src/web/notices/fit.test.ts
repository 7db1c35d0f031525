import { expect, test } from 'vitest';
import { whichFit } from './fit.ts';

/** A height, after `!` for a notice that is urgent or `_` for a gap. */
const notice = (text) => ({
  height: Number(text.replace(/\D/, '')),
  isUrgent: text[0] === '!',
  isGap: text[0] === '_',
});

test.each([
  ['all that fit are shown', '50 50', [true, true]],
  ['the first may take more than the share', '150 10', [true, false]],
  ['even the first waits if it would cover something', '270 10', [false, false]],
  ['an urgent one is shown though it covers something', '!270', [true]],
  ['a small one does not pass one that waits', '50 80 10', [true, false, false]],
  ['an urgent one never waits, and pushes none out', '50 50 !50', [true, true, true]],
  ['it takes room from those after it', '!60 60', [true, false]],
  ['it pushes one out only if the window has no room for both', '250 !100', [false, true]],
  ['a gap is no reason to show nothing', '_90 90', [true, true]],
])('%s', (_, notices, expected) => {
  expect(whichFit(notices.split(' ').map(notice), { free: 260, share: 100, most: 300 })).toEqual(expected);
});
