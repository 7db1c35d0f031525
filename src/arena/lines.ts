// What an outside bot is told, and how its answers are read.
import type { Setting } from '../bots/strategy.ts';
import { describeUnknown, nearest } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';

/** The line that tells a bot the game. */
export function openingLine({ rules, rounds, random, firstTo }: Setting): string {
  const beats = Object.fromEntries(rules.gestures.map((gesture, a) => [gesture, rules.against(a, 1)]));
  const { name, gestures, draws } = rules.toJSON();
  return JSON.stringify({ name, gestures, beats, draws, rounds, seed: random.int(2 ** 30), firstTo });
}

export function readGesture(rules: Rules, line: string): number {
  const gesture = rules.find(line);
  if (gesture !== undefined) return gesture;
  const answer = line.trim();
  throw new Error(`${describeUnknown('gesture', answer, rules.gestures)} ${likelyCause(rules, answer)}`.trim());
}

function likelyCause({ gestures }: Rules, answer: string): string {
  if (answer === '') return 'It printed an empty line; print only one line a round.';
  if (/^-?[\d.]+$/.test(answer)) return "Answer with a gesture's name, not a number.";
  if (/^(b?['"]|[[{(])/.test(answer)) return 'Answer with the name alone, without quotes or brackets.';
  if (nearest(answer, gestures)) return '';
  return 'Print only the gesture on standard output; prompts and other messages belong on standard error.';
}
