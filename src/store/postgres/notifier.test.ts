import { expect, test } from 'vitest';
import { takePayload } from './notifier.ts';

test('hints share a payload for as long as they fit', () => {
  const [room, pair] = ['r'.repeat(6000), 'p'.repeat(70)];
  const unsent = [room, pair, room];
  expect([takePayload(unsent), takePayload(unsent), takePayload(unsent)]).toEqual([`${room} ${pair}`, room, '']);
});

test('a hint that is too long for a payload is cut short, and holds up no other', () => {
  const unsent = [`match:1${':player'.repeat(2000)}`, 'next:2'];
  const payload = takePayload(unsent);
  expect([payload.slice(0, 14), payload.length, unsent]).toEqual(['match:1:player', 7999, ['next:2']]);
});
