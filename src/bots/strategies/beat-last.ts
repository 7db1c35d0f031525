import { counter, reactive } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const beatLast: Strategy = {
  name: 'beat-last',
  description: 'Plays what would have won the last round.',
  create: (setting) => reactive(setting, (_, theirs) => counter(setting, theirs)),
};
