import { reactive } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const neverRepeat: Strategy = {
  name: 'never-repeat',
  description: 'Plays anything but its own last gesture.',
  create(setting) {
    const size = setting.rules.gestures.length;
    return reactive(setting, (mine) => (mine + 1 + setting.random.int(size - 1)) % size);
  },
};
