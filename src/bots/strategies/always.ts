import type { Strategy } from '../strategy.ts';

export const always = (gesture: string): Strategy => ({
  name: `always:${gesture}`,
  description: `Always plays ${gesture}.`,
  create({ rules }) {
    const index = rules.index(gesture);
    return { choose: () => index, observe() {} };
  },
});
