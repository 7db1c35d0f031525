import type { Fault, Finding } from './faults.ts';
import type { Rules } from './rules.ts';

/** A name as its author wrote it, and where. */
export interface Mention {
  text: string;
  line?: number;
  /** Sorts mentions into the order in which they were written. */
  offset?: number;
}

/** "`first` beats `second`", or with a null verb, "they draw". */
export interface Claim {
  first: Mention;
  second: Mention;
  verb: string | null;
}

/** What a file or a program says about a game, before any of it is checked. */
export interface Draft {
  /** What to call it in messages. */
  source: string;
  name: Mention;
  base?: Rules;
  /** The most gestures that it may have, if that is fewer than any rule set may. */
  mostGestures?: number;
  /** Every gesture, in order, where the author listed them. */
  listed?: Mention[];
  /** The gestures that have an entry of their own, which may claim nothing. */
  entries: Mention[];
  claims: Claim[];
  /** The emoji that the author has given. Those of `base` are not among them. */
  emoji?: { gesture: Mention; emoji: Mention }[];
  description?: Mention;
  /** Faults already found while reading. */
  faults: Finding[];
  /** What the author should know, though it does not stop the rules from loading. */
  notes: Fault[];
}

export const MAX_GESTURES = 255;
/** The most that a player's own rule set may have. */
export const MAX_OWN_GESTURES = 15;

/** Whether a text is several times as long as a name may be. Such a one is slow to compare. */
export const isFarTooLong = (text: string): boolean => text.length > 150;

export const TOO_FEW = 'a rule set needs at least 2 gestures';

export const tooMany = (line?: number, most = MAX_GESTURES): Fault => ({
  line,
  message: `too many gestures: a rule set ${most === MAX_GESTURES ? '' : 'of your own '}has at most ${most}`,
});

/** Adds a cycle, in which each gesture beats the half of the others that comes next, or came before. */
export function addCycle(draft: Draft, cycle: Mention[], eachBeats: 'next' | 'previous'): void {
  const size = cycle.length;
  const line = cycle.at(0)?.line;
  if (size > (draft.mostGestures ?? MAX_GESTURES)) {
    draft.faults.push(tooMany(line, draft.mostGestures));
  } else if (size % 2 === 0) {
    draft.faults.push({ line, message: `a cycle needs an odd number of gestures, and this one has ${size}` });
    // The first gesture written again at the end is a common cause, and is reported as a repeat.
    draft.entries.push(...cycle);
  } else {
    draft.entries.push(...cycle);
    const direction = eachBeats === 'next' ? 1 : size - 1;
    for (let step = 1; step < size / 2; step++) {
      for (const [at, first] of cycle.entries()) {
        draft.claims.push({ first, second: cycle[(at + step * direction) % size], verb: 'beats' });
      }
    }
  }
}
