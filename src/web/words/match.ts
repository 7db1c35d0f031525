import type { Match, Profile } from '../../client/index.ts';
import { lengthOf } from '../../core/format.ts';
import { nameOfSeat } from './names.ts';

/** The indexes of the seats, with the viewer's first. A watcher sees seat 1 first. */
export const sides = ({ you }: Match): [number, number] => (you?.seat === 2 ? [1, 0] : [0, 1]);

/** The mark comes before the name, which a stranger has chosen, so that no name can hide it or push it out of sight. */
function rulesInWords({ rules, ownRules }: Match): string {
  if (!ownRules) return rules;
  return rules === 'own' ? 'the host’s own rules' : `the host’s own rules “${rules}”`;
}

export const termsOf = (match: Match): string =>
  `${rulesInWords(match)}, ${lengthOf(match)}${match.rated ? ', rated' : ''}`;

/** "You win" or "champion wins". */
export const winnerIs = (match: Match, winner: number): string =>
  winner === match.you?.seat ? 'You win' : `${nameOfSeat(match, winner)} wins`;

export function standing({ rules, rank, points, rating, deviation, provisional }: Profile['ratings'][number]): string {
  const place = rank === null ? 'outside the top 10,000' : `number ${rank}`;
  const rated = `${Math.round(rating)} ± ${Math.round(deviation)}${provisional ? ', provisional' : ''}`;
  return `You are ${place} in ${rules}, with ${points} points (rated ${rated}).`;
}
