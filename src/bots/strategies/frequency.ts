import { Earnings } from '../replies.ts';
import type { Strategy } from '../strategy.ts';

export const frequency: Strategy = {
  name: 'frequency',
  description: 'Plays what would have done best against everything so far.',
  create(setting) {
    const earnings = new Earnings(setting);
    return { choose: () => earnings.bestReply(), observe: (_, theirs) => earnings.add(theirs) };
  },
};
