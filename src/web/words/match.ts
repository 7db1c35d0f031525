import { isHost, isViewerOnlyHosting } from '../../client/group-words.ts';
import type { Match, Profile } from '../../client/index.ts';
import { lengthOf } from '../../core/format.ts';
import { nameOfSeat } from './names.ts';

/** The indexes of the seats, with the viewer's first. A watcher sees seat 1 first. */
export const sides = ({ you }: Match): [number, number] => (you?.seat === 2 ? [1, 0] : [0, 1]);

/** What the viewer is to call the rules of a match that has its own. */
export function ownRulesMark(match: Match): string {
  // The screen of a host who only hosts is read by the room.
  if (!isHost(match) || isViewerOnlyHosting(match)) return 'the host’s own rules';
  // Whoever asks for a rematch is its host, though the rules may be another player's.
  return match.origin === 'rematch' ? 'own rules' : 'your own rules';
}

/** The mark comes before the name, which a stranger has chosen, so that no name can hide it or push it out of sight. */
function rulesInWords(match: Match): string {
  const { rules, ownRules } = match;
  if (!ownRules) return rules;
  const mark = ownRulesMark(match);
  return rules === 'own' ? mark : `${mark} “${rules}”`;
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
