// How people are named on a screen. Anyone can choose any name, so one that could pass for something else is marked.
// This is not part of the package's exports.
import type { Match } from '../protocol/types.ts';

export interface Person {
  name: string | null;
  kind?: string;
  erased?: boolean;
  removed?: boolean;
}

/** A name by its letters and digits alone, so that case, spacing and invisible characters disguise nothing. */
export const bareName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const GIVEN_NAMES = ['you', 'deleted player', 'removed player'].map(bareName);

/** `botNames` are those of the server's bots. */
export function shownName({ name, kind, erased, removed }: Person, botNames: readonly string[] = []): string {
  if (name === null) return '';
  if (kind === 'bot' || erased || removed) return name;
  const bare = bareName(name);
  const couldMislead = GIVEN_NAMES.includes(bare) || botNames.some((bot) => bareName(bot) === bare);
  return couldMislead || /\(\s*you\s*\)/i.test(name) ? `“${name}” (a person)` : name;
}

/** Two names look alike if this is the same. A tag that was typed into a name is no part of it. */
function likenessOf(name: string): string {
  const untagged = name.replace(/\s*#\d+$/, '');
  return bareName(untagged) || untagged;
}

/** Six digits that follow from a player's id, and so are the same on every screen and in every game. */
function digitsOf(id: string): string {
  const hash = [...id].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 999_983, 0);
  return String(hash).padStart(6, '0');
}

/** For each seat, what tells it from its namesakes, if it has any: "#42", or more digits if those are not enough. */
function tagsOf(seats: Match['seats']): string[] {
  const namesakes = new Map<string, number[]>();
  for (const [at, { kind, name, erased, removed }] of seats.entries()) {
    if (kind !== 'player' || erased || removed) continue;
    const likeness = likenessOf(name ?? '');
    namesakes.set(likeness, [...(namesakes.get(likeness) ?? []), at]);
  }
  const tags = seats.map(() => '');
  for (const places of [...namesakes.values()].filter(({ length }) => length > 1)) {
    const digits = places.map((at) => digitsOf(seats[at].id ?? ''));
    for (const [place, own] of digits.entries()) {
      const isEnough = (length: number) => digits.filter((other) => other.endsWith(own.slice(-length))).length === 1;
      const length = [2, 4, 6].find(isEnough);
      tags[places[place]] = ` #${length ? own.slice(-length) : `${own}-${places[place] + 1}`}`;
    }
  }
  return tags;
}

const tagsBySeats = new WeakMap<Match['seats'], string[]>();

/** The name of a seat, counted from 1, such that no two people in the match have the same. */
export function seatName({ seats }: Match, seat: number, botNames: readonly string[] = []): string {
  const tags = tagsBySeats.get(seats) ?? tagsOf(seats);
  tagsBySeats.set(seats, tags);
  return shownName(seats[seat - 1], botNames) + tags[seat - 1];
}
