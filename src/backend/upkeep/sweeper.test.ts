import { expect, test } from 'vitest';
import { countedBackend } from '../../../test/support/stores.ts';

test('after a short pause, a move that was sent in time beats the timer', async () => {
  const { backend, matches, pair, see, clock } = await countedBackend(':memory:');
  const [late, punctual] = [await pair({ moveSeconds: 1 }), await pair({ moveSeconds: 1 })];
  await backend.sweep();
  clock.time += 2000;
  const sweeping = backend.sweep();
  await matches.move(punctual.a, punctual.id, 1, 'rock');
  await sweeping;
  expect([(await see(late.id)).result.by, (await see(punctual.id)).result.by]).toEqual(['abandonment', 'timeout']);
});
