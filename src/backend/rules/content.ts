// A rule set as it is stored. It is part of the data format; one from format 1 or 2 has no emoji and no description.
import { Rules } from '../../core/rules.ts';
import { sha256 } from '../ids.ts';

export const contentOf = ({ name, gestures, wins, emoji, description }: Rules): string =>
  JSON.stringify({ name, gestures, wins, emoji, description });

export const idOf = (content: string): string => sha256(content).slice(0, 22);

/** Nothing is checked, so that what an earlier release accepted still opens. */
export function rulesFrom(content: string): Rules {
  const { name, gestures, wins, emoji, description } = JSON.parse(content);
  return new Rules(name, gestures, wins, { emoji, description });
}
