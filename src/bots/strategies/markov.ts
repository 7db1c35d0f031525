import { Earnings } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const markov: Strategy = {
  name: 'markov',
  description: 'Learns what its opponent tends to play after each gesture.',
  create(setting) {
    const after = setting.rules.gestures.map(() => new Earnings(setting));
    let current = new Earnings(setting);
    return {
      choose: () => current.bestReply(),
      bytes: () => after.length * (8 * after.length + 300),
      observe(_, theirs) {
        current.add(theirs, 0.95);
        current = after[theirs];
      },
    };
  },
};
