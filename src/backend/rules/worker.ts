// What `off-thread.ts` has another thread do.
import { equilibrium } from '../../analysis/equilibrium.ts';
import { RulesError } from '../../core/faults.ts';
import type { Rules } from '../../core/rules.ts';
import { readOwn, readPublished } from '../../rulefile/read.ts';
import { contentOf, rulesFrom } from './content.ts';

export type Reading = { content: string } | { faults: string[] } | 'not-json';

export function read({ file, name }: { file: Uint8Array; name: string }): Reading {
  const json = jsonIn(file);
  return json === undefined ? 'not-json' : readingOf(() => readPublished(json, name));
}

export const readBrought = (json: string): Reading => readingOf(() => readOwn(json));

function readingOf(readRules: () => Rules): Reading {
  try {
    return { content: contentOf(readRules()) };
  } catch (error) {
    if (error instanceof RulesError) return { faults: error.sentences };
    throw error;
  }
}

export const solve = (content: string): readonly number[] => equilibrium(rulesFrom(content));

/** As on every route, an empty body is an empty object. */
function jsonIn(file: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(file) || '{}';
    JSON.parse(text);
    return text;
  } catch {
    return undefined;
  }
}
