import type { Setting } from '../../bots/strategy.ts';
import { MAX_ROUNDS } from '../../core/format.ts';

interface Length {
  rounds?: number | null;
  firstTo?: number | null;
}

/** What a bot is told of a match's length. */
export function lengthForBot({ rounds, firstTo }: Length): Pick<Setting, 'rounds' | 'firstTo'> {
  return { rounds: rounds ?? MAX_ROUNDS, ...(firstTo ? { firstTo } : {}) };
}
