// Reading or solving a game of 255 gestures takes seconds, so it is done on another thread while moves go on.
import { Tinypool } from 'tinypool';
import { equilibrium, isBalanced, rememberEquilibrium } from '../../analysis/equilibrium.ts';
import type { Rules } from '../../core/rules.ts';
import { notJson } from '../../protocol/codes.ts';
import { invalidRules } from '../refusals.ts';
import { contentOf } from './content.ts';
import type { Reading } from './worker.ts';

/** A game with no more gestures than this is solved in a few milliseconds. */
const SMALL_GAME = 32;
const IDLE_MS = 1000;

let pool: Tinypool | undefined;

/** The thread ends by itself soon after its last task, so nothing has to close it. */
function run<T>(name: 'read' | 'readBrought' | 'solve', task: unknown): Promise<T> {
  const filename = new URL('./worker.js', import.meta.url).href;
  pool ??= new Tinypool({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS });
  return pool.run(task, { name });
}

/** Checks a JSON rule file, and gives its content as that is stored. */
export async function readOffThread(file: Uint8Array, name: string): Promise<string> {
  return contentIn(await run('read', { file, name }));
}

/** The same for a player's own rule set. */
export async function readOwnOffThread(json: string): Promise<string> {
  return contentIn(await run('readBrought', json));
}

function contentIn(reading: Reading): string {
  if (reading === 'not-json') throw notJson();
  if ('content' in reading) return reading.content;
  throw invalidRules(reading.faults);
}

const solutions = new WeakMap<Rules, Promise<void>>();

/** Once this has resolved, a bot that asks for the game's optimal mix gets it at once. */
export function solveInAdvance(rules: Rules): Promise<void> {
  const solution = solutions.get(rules) ?? solve(rules);
  solutions.set(rules, solution);
  return solution;
}

async function solve(rules: Rules): Promise<void> {
  if (rules.gestures.length <= SMALL_GAME || isBalanced(rules)) return void equilibrium(rules);
  try {
    rememberEquilibrium(rules, await run('solve', contentOf(rules)));
  } catch (error) {
    solutions.delete(rules);
    throw error;
  }
}
