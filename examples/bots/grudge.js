// Expects its opponent to return to the last gesture that won for them.
export default {
  name: 'grudge',
  description: 'Beats the last gesture that beat it.',
  create({ rules, random }) {
    let plan = -1;
    return {
      choose: () => (plan < 0 ? random.int(rules.gestures.length) : plan),
      observe(mine, theirs) {
        if (rules.payoff(mine, theirs) < 0)
          plan = rules.gestures.findIndex((_, reply) => rules.payoff(reply, theirs) > 0);
      },
    };
  },
};
