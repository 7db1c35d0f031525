// The rule set that a player brings to a match. It is on offer nowhere, and is stored with the first match that names it.
import { RulesError } from '../../core/faults.ts';
import { keyOf, quote } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { OWN_NAME, readOwn } from '../../rulefile/read.ts';
import { FairQueue } from '../../scheduling/fair-queue.ts';
import { invalidRules } from '../refusals.ts';
import type { ServedRules } from './catalog.ts';
import { contentOf, idOf, rulesFrom } from './content.ts';
import { readOwnOffThread } from './off-thread.ts';

/** A flood of them is read one at a time, with moves let in between. */
const readings = new FairQueue(1);
/** This much JSON is read in a few milliseconds, which is far less than it takes to start a thread. */
const SHORT_JSON = 3000;

export function readOwnRules(player: string, file: object): Promise<ServedRules> {
  return readings.run(player, async () => {
    const json = jsonOf(file);
    const rules = json.length <= SHORT_JSON ? readHere(json) : rulesFrom(await readOwnOffThread(json));
    return { id: idOf(contentOf(rules)), rules };
  });
}

function jsonOf(file: object): string {
  try {
    return JSON.stringify(file);
  } catch {
    // Writing JSON runs out of stack long before parsing it does.
    throw invalidRules(['The brackets are nested too deeply.']);
  }
}

function readHere(json: string): Rules {
  try {
    return readOwn(json);
  } catch (error) {
    throw error instanceof RulesError ? invalidRules(error.sentences) : error;
  }
}

/** So that nobody can pass their own off as one that is on offer. */
export function refuseIfNameIsTaken(name: string, offered: readonly Rules[]): void {
  if (name === OWN_NAME || !offered.some((rules) => keyOf(rules.name) === keyOf(name))) return;
  throw new Refusal('name-taken', `This server has a rule set called ${quote(name)}. Give yours another name.`);
}
