import { basename, join } from 'node:path';
import type { PlayedMatch } from '../arena/tournament.ts';
import type { Rules } from '../core/rules.ts';
import { makeFolder, saveFile } from './files.ts';
import { PRINTERS, transcript } from './match-printers.ts';

/** Two names of this length fit in any file system's limit, even at four bytes a character. */
const MOST_NAME_CHARACTERS = 24;
const ROUNDS_A_PIECE = 4096;

/** Makes the folder, and gives a function that writes one match of a tournament there as CSV. */
export async function matchLog(folder: string, rules: Rules, counts: { bots: number; matches: number }) {
  await makeFolder(folder);
  const printer = await PRINTERS.csv(rules.gestures);

  function* pieces(gestures: Uint8Array): Generator<string> {
    const lines = transcript(printer, rules);
    for (let round = 0; round < gestures.length / 2; round++) {
      lines.add(gestures[2 * round], gestures[2 * round + 1]);
      if ((round + 1) % ROUNDS_A_PIECE === 0) yield lines.take();
    }
    yield lines.take();
  }

  return ({ bots, match, gestures }: PlayedMatch): Promise<void> => {
    // The numbers keep files apart when names differ only in case, or in characters that are left out.
    const [first, second] = bots.map(({ name, position }) => `${ordinal(position, counts.bots)}-${safeName(name)}`);
    return saveFile(join(folder, `${first}_vs_${second}_${ordinal(match, counts.matches)}.csv`), pieces(gestures));
  };
}

/** Counts from 1, with leading zeros so that the files sort in order. */
const ordinal = (index: number, count: number) => String(index + 1).padStart(String(count).length, '0');

function safeName(name: string): string {
  const words = basename(name).match(/[\p{L}\p{M}\p{Nd}_-]+/gu) ?? ['bot'];
  return [...words.join('-')].slice(0, MOST_NAME_CHARACTERS).join('');
}
