// What else picks out a gesture, when what was typed is not its name.
import { keyOf } from './names.ts';
import { FLAG_LETTERS, PICTOGRAPHS, SKIN_TONES } from './unicode.ts';

/** The hands of rock, paper and scissors, each followed by what is taken for it. They are written as keys. */
export const HANDS = [
  ['✊', '👊', '🪨'],
  ['✋', '🖐', '🤚', '📄'],
  ['✌', '✂'],
];

const PICTURES = `(?:[${PICTOGRAPHS}${SKIN_TONES}${FLAG_LETTERS}]|[0-9#*]\u20e3)+`;
/** Emoji, with whatever sets them off from a name, as in "Rock (🪨)" and "🪨 - Rock". */
const BESIDE_NAME = new RegExp(`(?: [-–—] |: )?[([]?(${PICTURES})[)\\]]?(?: [-–—] |: )?`, 'gu');

/** Takes the key of a name such as "🪨 Rock" apart. */
export function partsOf(key: string): { words: string; pictures: string[] } {
  const pictures = [...key.matchAll(BESIDE_NAME)].map(([, picture]) => picture);
  return { words: key.replace(BESIDE_NAME, ' ').trim(), pictures };
}

/** Finds a gesture's position by a key. A key that could mean two gestures finds neither. */
export class Aliases {
  readonly #positions = new Map<string, number | undefined>();

  /** `emoji` holds each emoji with its gesture's position. Of two that are the same, the later one counts. */
  constructor(gestures: readonly string[], emoji: readonly (readonly [string, number | undefined])[]) {
    const keys = gestures.map(keyOf);
    // A stored rule set may have names that differ only in skin tone or width, and so share a key.
    this.#add(keys.map((key) => [key]));
    for (const [picture, position] of emoji) this.#positions.set(keyOf(picture), position);
    this.#add(keys.map(partsOf).map(({ words, pictures }) => (words ? [words, ...pictures] : [])));
    for (const [hand, ...others] of HANDS) {
      for (const other of others) {
        if (!this.#positions.has(other)) this.#positions.set(other, this.#positions.get(hand));
      }
    }
  }

  find(key: string): number | undefined {
    if (this.#positions.has(key)) return this.#positions.get(key);
    // A name and an emoji together, as a gesture is shown, count if they agree.
    const { words, pictures } = partsOf(key);
    const position = this.#positions.get(words);
    return pictures.every((picture) => this.#positions.get(picture) === position) ? position : undefined;
  }

  /** Gives each gesture its keys, except for those that have a meaning already. */
  #add(keysByGesture: string[][]): void {
    const taken = new Set(this.#positions.keys());
    for (const [position, keys] of keysByGesture.entries()) {
      for (const key of new Set(keys)) {
        if (!taken.has(key)) this.#positions.set(key, this.#positions.has(key) ? undefined : position);
      }
    }
  }
}
