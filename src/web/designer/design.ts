// A game as its designer has typed it so far, and every edit to it. Pairs go by position, so no name can disturb them.
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import { keyOf } from '../../core/names.ts';
import { isObject } from '../../core/values.ts';

export interface Gesture {
  name: string;
  emoji: string;
}

export interface Win {
  winner: number;
  loser: number;
  verb: string;
}

/** Any text may be empty or at fault. A pair that is not among `wins` is a draw. */
export interface Design {
  name: string;
  description: string;
  gestures: Gesture[];
  wins: Win[];
}

export const NOTHING: Design = { name: '', description: '', gestures: [], wins: [] };

/** A field holds more than the reader allows, so that it is the reader that says what is too long. */
export const MOST_TYPED = 500;

export const winBetween = ({ wins }: Design, a: number, b: number): Win | undefined =>
  wins.find(({ winner, loser }) => (winner === a && loser === b) || (winner === b && loser === a));

export function makeDraw(design: Design, a: number, b: number): Design {
  const old = winBetween(design, a, b);
  return { ...design, wins: design.wins.filter((win) => win !== old) };
}

/** The pair's verb goes, since it was written for the old result. */
export function makeWin(design: Design, winner: number, loser: number): Design {
  return { ...design, wins: [...makeDraw(design, winner, loser).wins, { winner, loser, verb: '' }] };
}

/** A draw becomes a win for `a`. */
export const turnPair = (design: Design, a: number, b: number): Design =>
  winBetween(design, a, b)?.winner === a ? makeWin(design, b, a) : makeWin(design, a, b);

export const toggleDraw = (design: Design, a: number, b: number): Design =>
  winBetween(design, a, b) ? makeDraw(design, a, b) : makeWin(design, a, b);

export function setVerb(design: Design, a: number, b: number, verb: string): Design {
  const old = winBetween(design, a, b);
  return { ...design, wins: design.wins.map((win) => (win === old ? { ...win, verb } : win)) };
}

export const changeGesture = (design: Design, at: number, change: Partial<Gesture>): Design => ({
  ...design,
  gestures: design.gestures.with(at, { ...design.gestures[at], ...change }),
});

export function removeGesture(design: Design, at: number): Design {
  const shifted = (other: number) => (other > at ? other - 1 : other);
  const wins = design.wins
    .filter(({ winner, loser }) => winner !== at && loser !== at)
    .map(({ winner, loser, verb }) => ({ winner: shifted(winner), loser: shifted(loser), verb }));
  return { ...design, gestures: design.gestures.toSpliced(at, 1), wins };
}

export const isFull = ({ gestures }: Design): boolean => gestures.length >= MAX_OWN_GESTURES;

/** A name such as "gesture 4" that no gesture has. */
export function spareName({ gestures }: Design, at: number): string {
  const taken = new Set(gestures.map(({ name }) => keyOf(name)));
  let number = at + 1;
  while (taken.has(keyOf(`gesture ${number}`))) number += MAX_OWN_GESTURES;
  return `gesture ${number}`;
}

/** It beats the stronger half of its `rivals` and loses to the rest, which evens a game out. It draws with any others. */
export function addGesture(design: Design, rivals = [...design.gestures.keys()]): Design {
  if (isFull(design)) return design;
  const added = design.gestures.length;
  const leadOf = (at: number) =>
    design.wins.reduce((lead, { winner, loser }) => lead + Number(winner === at) - Number(loser === at), 0);
  const wins = rivals
    .toSorted((a, b) => leadOf(b) - leadOf(a))
    .map((rival, rank) =>
      rank < rivals.length / 2 ? { winner: added, loser: rival } : { winner: rival, loser: added },
    )
    .map((pair) => ({ ...pair, verb: '' }));
  const gestures = [...design.gestures, { name: spareName(design, added), emoji: '' }];
  return { ...design, gestures, wins: [...design.wins, ...wins] };
}

const isText = (value: unknown): boolean => typeof value === 'string' && value.length <= MOST_TYPED;

/** Whether something from a link or from storage has a design's shape. Its texts are for the reader to judge. */
export function isDesign(value: unknown): value is Design {
  if (!isObject(value)) return false;
  const { name, description, gestures, wins } = value as Design;
  if (!isText(name) || !isText(description) || !Array.isArray(gestures) || !Array.isArray(wins)) return false;
  const isGesture = (gesture: Gesture) => isText(gesture?.name) && isText(gesture.emoji);
  const isPosition = (at: number) => Number.isInteger(at) && at >= 0 && at < gestures.length;
  const isWin = (win: Win) =>
    isPosition(win?.winner) && isPosition(win.loser) && win.winner !== win.loser && isText(win.verb);
  if (gestures.length > MAX_OWN_GESTURES || !gestures.every(isGesture) || !wins.every(isWin)) return false;
  const pairs = new Set(wins.map(({ winner, loser }) => (1 << winner) | (1 << loser)));
  return pairs.size === wins.length;
}
