// How people are named on a screen. Anyone can choose any name, so one that could pass for something else is marked.
// This is not part of the package's exports.

export interface Person {
  name: string | null;
  kind?: string;
  erased?: boolean;
}

/** A name by its letters and digits alone, so that case, spacing and invisible characters disguise nothing. */
export const bareName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const GIVEN_NAMES = ['you', 'deleted player'].map(bareName);

/** `botNames` are those of the server's bots. */
export function shownName({ name, kind, erased }: Person, botNames: readonly string[] = []): string {
  if (name === null) return '';
  if (kind === 'bot' || erased) return name;
  const bare = bareName(name);
  const couldMislead = GIVEN_NAMES.includes(bare) || botNames.some((bot) => bareName(bot) === bare);
  return couldMislead || /\(\s*you\s*\)/i.test(name) ? `“${name}” (a person)` : name;
}
