// Between a design and a rule file. The page, the server and `rps` all read the one file that is written here.
import { MAX_NAME } from '../../core/check.ts';
import { emojiOf } from '../../core/display.ts';
import type { Rules } from '../../core/rules.ts';
import { OWN_NAME } from '../../rulefile/read.ts';
import { verbOf } from '../../rulefile/results.ts';
import { type Design, winBetween } from './design.ts';

/** A server takes a body of 16 KiB. The rest of that is left for the match's other settings. */
export const MOST_BYTES = 16 * 1024 - 256;

export function fileOf(design: Design): object {
  const names = design.gestures.map(({ name }) => name);
  function beatenBy(at: number) {
    const wins = design.wins.filter(({ winner }) => winner === at).sort((a, b) => a.loser - b.loser);
    if (wins.every(({ verb }) => verb === '')) return wins.map(({ loser }) => names[loser]);
    return Object.fromEntries(wins.map(({ loser, verb }) => [names[loser], verb || 'beats']));
  }
  const draws = names.flatMap((name, a) =>
    names.filter((_, b) => b > a && !winBetween(design, a, b)).map((other) => [name, other]),
  );
  const emoji = design.gestures.filter(({ emoji }) => emoji.trim()).map(({ name, emoji }) => [name, emoji]);
  return {
    name: design.name.trim() || OWN_NAME,
    ...(design.description && { description: design.description }),
    // An object puts keys such as "1" first, so the order is given apart.
    gestures: names,
    beats: Object.fromEntries(names.map((name, at) => [name, beatenBy(at)])),
    ...(draws.length > 0 && { draws }),
    ...(emoji.length > 0 && { emoji: Object.fromEntries(emoji) }),
  };
}

export const bytesOf = (file: object): number => new TextEncoder().encode(JSON.stringify(file)).length;

export const fileNameOf = ({ name }: Rules): string =>
  `${name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? OWN_NAME}.json`;

export function designOf(rules: Rules): Design {
  return {
    name: rules.name === OWN_NAME ? '' : rules.name,
    description: rules.description ?? '',
    gestures: rules.gestures.map((name) => ({ name, emoji: emojiOf(rules, name) ?? '' })),
    wins: rules.wins.map(({ winner, loser, verb }) => ({
      winner: rules.index(winner),
      loser: rules.index(loser),
      verb: asTyped(verb),
    })),
  };
}

/** A served verb is worked out from its sentence, and may be a word that alone would be read as a result. */
function asTyped(verb: string): string {
  if (verb === 'beats') return '';
  return verbOf(verb) === verb ? verb : `${verb} $loser`;
}

/** A start from a rule set on offer. Its name would be refused, and its description would soon be untrue. */
export const variantOf = (rules: Rules): Design => ({
  ...designOf(rules),
  name: [...`my ${rules.name}`].slice(0, MAX_NAME).join(''),
  description: '',
});
