import { reactive } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const copy: Strategy = {
  name: 'copy',
  description: 'Plays the last gesture of its opponent.',
  create: (setting) => reactive(setting, (_, theirs) => theirs),
};
