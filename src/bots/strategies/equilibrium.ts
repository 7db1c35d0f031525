import { safeMove } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const equilibrium: Strategy = {
  name: 'equilibrium',
  description: 'Plays the optimal mix, which nobody beats in the long run.',
  create: (setting) => ({ choose: () => safeMove(setting), observe() {} }),
};
