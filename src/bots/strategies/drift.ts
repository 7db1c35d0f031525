import { reactive } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const drift: Strategy = {
  name: 'drift',
  description: 'Mostly plays a fixed step on from the last gesture of its opponent; the step drifts.',
  create(setting) {
    const { rules, random } = setting;
    const size = rules.gestures.length;
    const noisy = reactive(setting, (_, theirs) => (random.int(10) < 3 ? random.int(size) : (theirs + step) % size));
    let step = 0;
    let rounds = 0;
    return {
      choose: noisy.choose,
      observe(mine, theirs) {
        noisy.observe(mine, theirs);
        // Taken from the round and not from chance, so that the history alone rebuilds it.
        if (++rounds % 40 === 0) step = (step + mine) % size;
      },
    };
  },
};
