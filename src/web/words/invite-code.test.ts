import { expect, test } from 'vitest';
import { codeInShortAddress, findInviteCode } from './invite-code.ts';

test.each([
  ' abcd2345\n',
  'Code: ABCD2345',
  'code:abcd2345.',
  'send ABCD 2345',
  '"ABCD-2345"',
  'ＡＢＣＤ２３４５',
  'I accepted! Your turn, the code is abcd2345, thanks',
  'https://example.com/rps/#/join/ABCD2345?utm_source=x',
  'https://example.com/?fbclid=ZZZZ9999#/join/ABCD2345/',
  'Play me (https://example.com/#/join/ABCD2345).',
  'https://example.com/out?to=https%3A%2F%2Fexample.org%2F%23%2Fjoin%2FABCD2345&x=1',
])('the code is found in %j', (pasted) => {
  expect(findInviteCode(pasted).toUpperCase().replace(/[ -]/, '')).toBe('ABCD2345');
});

test('text with no code in it is left for the server to refuse', () => {
  expect(findInviteCode(' nope ')).toBe('nope');
});

test.each(['#ABCD2345', '#/abcd2345', '#abcd-2345', '#ABCD 2345/'])('%s is a short address', (fragment) => {
  expect(codeInShortAddress(fragment).toUpperCase().replace(/[ -]/, '')).toBe('ABCD2345');
});

test.each(['', '#/', '#/rules', '#/leaderboard', '#/player', '#/join/ABCD2345'])(
  '%j is no short address',
  (fragment) => {
    expect(codeInShortAddress(fragment)).toBeUndefined();
  },
);
