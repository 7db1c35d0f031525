import { emojiFor } from './built-in-emoji.ts';
import { CYCLES } from './cycles.ts';
import { defineRules, type RuleSpec } from './define.ts';
import { type GroupVerdict, judgeSeats } from './group.ts';
import { describeUnknown, InputError, tidy } from './names.ts';
import type { Rules, Verdict } from './rules.ts';
import { badArgument } from './values.ts';

const classic = defineRules({
  name: 'classic',
  description: 'The game that everyone knows: three gestures, each of which beats one and loses to one.',
  gestures: ['rock', 'paper', 'scissors'],
  emoji: emojiFor(['rock', 'paper', 'scissors']),
  beats: { rock: { scissors: 'crushes' }, paper: { rock: 'covers' }, scissors: { paper: 'cuts' } },
});

const VARIANTS: RuleSpec[] = [
  {
    name: 'fire-water',
    description: 'Fire beats the three classic gestures, they each beat water, and water beats fire.',
    extends: classic,
    emoji: emojiFor(['fire', 'water']),
    beats: {
      fire: ['rock', 'paper', 'scissors'],
      water: ['fire'],
      rock: ['water'],
      paper: ['water'],
      scissors: ['water'],
    },
  },
  {
    name: 'lizard-spock',
    description: "Sam Kass and Karen Bryla's five gestures. Each beats two and loses to two, so draws are rarer.",
    extends: classic,
    emoji: emojiFor(['lizard', 'spock']),
    beats: {
      rock: { lizard: 'crushes' },
      paper: { spock: 'disproves' },
      scissors: { lizard: 'decapitates' },
      lizard: { spock: 'poisons', paper: 'eats' },
      spock: { scissors: 'smashes', rock: 'vaporizes' },
    },
  },
  {
    name: 'well',
    description: 'The well beats rock and scissors, and paper covers it.',
    extends: classic,
    emoji: emojiFor(['well']),
    beats: { well: ['rock', 'scissors'], paper: { well: 'covers' } },
  },
  ...Object.entries(CYCLES).map(([name, order]): RuleSpec => {
    const cycle = order.split(/,\s+/);
    const description = `David C. Lovelace's ${cycle.length} gestures. Each beats ${(cycle.length - 1) / 2} and loses to as many.`;
    return { name, description, cycle, eachBeats: 'next', emoji: emojiFor(cycle) };
  }),
];

export const BUILT_IN: readonly string[] = [classic, ...VARIANTS].map(({ name }) => name);

/** What else each is called, as `knownAs` spells it. */
const NICKNAMES = {
  classic: /^(rps3?|roshambo|standard|default)$/,
  'lizard-spock': /^(rps)?(lizardspock|spocklizard)$|^rps(ls|sl|5|spock)$/,
  'fire-water': /^(rps)?waterfire$|^rpsfw$/,
  well: /^rps[w4]$/,
};

/** The built-in rule set that people mean by a name such as "RPSLS", "rps101" or "Rock Paper Scissors". */
export function knownAs(name: string): string | undefined {
  const squash = (text: string) => tidy(text).replace(/[\s\p{P}]/gu, '');
  const typed = squash(name).replace(/^rockpaperscissors?/, 'rps');
  const spelt = BUILT_IN.find((known) => [squash(known), `rps${squash(known)}`].includes(typed));
  return spelt ?? Object.entries(NICKNAMES).find(([, pattern]) => pattern.test(typed))?.[0];
}

// Built on first use, so that judging a classic round does not pay for the 5,050 pairs of rps-101.
const built = new Map([[classic.name, classic]]);

/** A built-in rule set by name. Throws an `InputError` that suggests the nearest one. */
export function builtIn(name: string): Rules {
  if (typeof name !== 'string') throw badArgument("A rule set's name", 'a string', name);
  const cached = built.get(tidy(name));
  if (cached) return cached;
  const spec = VARIANTS.find((variant) => variant.name === tidy(name));
  if (!spec) throw new InputError(describeUnknown('rule set', name, BUILT_IN));
  const rules = defineRules(spec);
  built.set(rules.name, rules);
  return rules;
}

function rulesFor(rules: Rules | string): Rules {
  if (typeof rules === 'string') return builtIn(rules);
  const canJudge = typeof rules?.judge === 'function';
  if (!canJudge) throw badArgument('The rule set', 'a built-in name or the result of defineRules', rules);
  return rules;
}

/** Decides one round, as `player` sees it. */
export function judge(player: string, opponent: string, rules: Rules | string = classic): Verdict {
  return rulesFor(rules).judge(player, opponent);
}

/** Decides one round of a group, in which every gesture is played against every other. */
export function judgeGroup(gestures: readonly string[], rules: Rules | string = classic): GroupVerdict {
  if (!Array.isArray(gestures)) throw badArgument('The gestures', 'a list', gestures);
  if (gestures.length < 2) throw new InputError('A group needs two or more gestures.');
  for (const gesture of gestures) if (typeof gesture !== 'string') throw badArgument('A gesture', 'a string', gesture);
  // Every seat has played, so every seat has a net.
  return judgeSeats(rulesFor(rules), gestures) as GroupVerdict;
}
