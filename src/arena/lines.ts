// What an outside bot is told, and how its answers are read.
import type { Setting } from '../bots/strategy.ts';
import { describeUnknown } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';

/** The line that tells a bot the game. */
export function openingLine({ rules, rounds, random }: Setting): string {
  const beats = Object.fromEntries(rules.gestures.map((gesture, a) => [gesture, rules.against(a, 1)]));
  const { name, gestures, draws } = rules.toJSON();
  return JSON.stringify({ name, gestures, beats, draws, rounds, seed: random.int(2 ** 30) });
}

export function readGesture(rules: Rules, line: string): number {
  const gesture = rules.find(line);
  if (gesture === undefined) throw new Error(describeUnknown('gesture', line.trim(), rules.gestures));
  return gesture;
}
