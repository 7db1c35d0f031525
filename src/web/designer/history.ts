// The designs that Undo and Redo lead to.
import { type Design, isDesign } from './design.ts';

export interface History {
  /** The oldest is first. */
  past: Design[];
  present: Design;
  /** The one that Redo leads to is first. */
  future: Design[];
}

/** The history is stored at every key press, in storage that the player's token also needs. */
const MOST_CHARACTERS = 500_000;

const isSame = (one: Design, other: Design): boolean => JSON.stringify(one) === JSON.stringify(other);

export function record(history: History, design: Design): History {
  if (isSame(design, history.present)) return history;
  return { past: newestThatFit([...history.past, history.present]), present: design, future: [] };
}

/** Changes the latest step, as each letter after the first does. */
export const amend = (history: History, design: Design): History => ({ ...history, present: design, future: [] });

export function undo(history: History): History {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous ? { past: past.slice(0, -1), present: previous, future: [present, ...future] } : history;
}

export function redo(history: History): History {
  const { past, present, future } = history;
  return future.length > 0 ? { past: [...past, present], present: future[0], future: future.slice(1) } : history;
}

function newestThatFit(past: Design[]): Design[] {
  let characters = 0;
  const newestDropped = past.findLastIndex((design) => {
    characters += JSON.stringify(design).length;
    return characters > MOST_CHARACTERS;
  });
  return past.slice(newestDropped + 1);
}

/** Whatever is sound in a stored history. A damaged draft gives way to the one before it, or else to `first`. */
export function salvage(stored: unknown, first: Design): History {
  const { past, present, future } = (stored ?? {}) as Partial<History>;
  const soundIn = (list: unknown) => (Array.isArray(list) ? list.filter(isDesign) : []);
  const upToNow = [...soundIn(past), ...soundIn([present])];
  return { past: upToNow.slice(0, -1), present: upToNow.at(-1) ?? first, future: soundIn(future) };
}
