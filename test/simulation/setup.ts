// Takes the clock and every source of chance in hand, so that a history runs the same each time.
import { afterAll, beforeAll, vi } from 'vitest';
import { seeded } from '../../src/core/random.ts';

const dice = vi.hoisted(() => ({ random: null, ids: 0 }));
// Some queries give their rows in the order of their ids, so those must be in the same order in a replay.
vi.mock('../../src/backend/ids.ts', async (original) => {
  const nextId = () => String(++dice.ids).padStart(22, '0');
  return { ...(await original()), newMatchId: nextId, newPlayerId: nextId };
});
vi.mock('node:crypto', async (original) => {
  const crypto = await original();
  return { ...crypto, randomInt: (bound) => (dice.random ? dice.random.int(bound) : crypto.randomInt(bound)) };
});
// A pause of the real machine must not look like a suspension of the simulated one.
vi.mock('node:os', async (original) => ({ default: { ...(await original()), uptime: () => 0 } }));
// Storing the large rule sets would take most of each node's start.
vi.mock('../../src/core/built-in.ts', async (original) => ({ ...(await original()), BUILT_IN: ['classic'] }));

beforeAll(() => {
  vi.useFakeTimers({ now: Date.UTC(2030, 0, 1) });
  const { random } = Math;
  Math.random = () => dice.random.int(1000) / 1000;
  return () => Object.assign(Math, { random });
});
afterAll(() => vi.useRealTimers());

/** Forgets the timers and the chances of whatever has run before. */
export function startAfresh() {
  dice.random = seeded(1);
  vi.clearAllTimers();
  vi.advanceTimersByTime(60_000);
}
