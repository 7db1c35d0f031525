// How a rule set is shown to people. Nothing here changes who wins.
import { keyOf } from './names.ts';

export interface Display {
  /** One emoji for each gesture that has one, under the gesture's name. */
  emoji: Readonly<Record<string, string>>;
  description: string | null;
}

/** A gesture may be called "constructor", so the map is never indexed directly. */
export const emojiOf = ({ emoji }: Pick<Display, 'emoji'>, gesture: string): string | undefined =>
  Object.hasOwn(emoji, gesture) ? emoji[gesture] : undefined;

/** A gesture's name, with its emoji in front if it has one. */
export function labelOf(rules: Pick<Display, 'emoji'>, gesture: string): string {
  const emoji = emojiOf(rules, gesture);
  return emoji === undefined || keyOf(emoji) === keyOf(gesture) ? gesture : `${emoji} ${gesture}`;
}
