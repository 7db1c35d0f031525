// Checks a rule set's emoji and its description.
import type { Display } from './display.ts';
import type { Draft, Mention } from './draft.ts';
import type { Fault, Finding } from './faults.ts';
import { describeUnknown, isPrintable, keyOf, quote } from './names.ts';
import { FLAG_LETTERS, PICTOGRAPHS, SKIN_TONES } from './unicode.ts';
import { isObject, mustBe } from './values.ts';

export const MAX_DESCRIPTION = 200;

// These follow the grammar of Unicode's UTS #51 rather than a list, so an emoji that is yet to come passes too.
const FLAG = `[${FLAG_LETTERS}]{2}`;
const KEYCAP = /[0-9#*]\ufe0f?\u20e3/u.source;
const TAGS = /[\u{e0020}-\u{e007f}]{2,8}/u.source;
const PICTURE = `[${PICTOGRAPHS}]\ufe0f?(?:[${SKIN_TONES}]|${TAGS})?`;
const ONE_EMOJI = new RegExp(`^(?:${FLAG}|${KEYCAP}|${PICTURE}(?:\u200d${PICTURE}){0,3})$`, 'u');

/** Checks a draft's emoji and description, given the names of its gestures, and adds any faults to `faults`. */
export function checkDisplay(
  draft: Pick<Draft, 'base' | 'emoji' | 'description'>,
  gestures: readonly string[],
  faults: Fault[],
): Display {
  return { emoji: checkEmoji(draft, gestures, faults), description: checkDescription(draft.description, faults) };
}

/**
 * As `checkDisplay`, for what a server has served. An emoji that does not pass is left out and is no fault, because the
 * server may be of another release, and its gesture can still be played by name.
 */
export function checkServedDisplay(
  { emoji, description }: Partial<Display>,
  gestures: readonly string[],
  faults: Fault[],
): Display {
  const ignored: Fault[] = [];
  return {
    emoji: checkEmoji(draftDisplay({ emoji }, ignored), gestures, ignored),
    description: checkDescription(draftDisplay({ description }, faults).description, faults),
  };
}

function checkEmoji(draft: Pick<Draft, 'base' | 'emoji'>, gestures: readonly string[], faults: Finding[]) {
  const named = new Map(gestures.map((gesture) => [keyOf(gesture), gesture]));
  const chosen = new Map<string, string>();
  /** The gesture that each name and each emoji so far stands for. */
  const owners = new Map(named);
  const rivalFor = (emoji: string, gesture: string) => {
    const owner = owners.get(keyOf(emoji));
    return owner === gesture ? undefined : owner;
  };
  const choose = (gesture: string, emoji: string) => {
    chosen.set(gesture, emoji);
    owners.set(keyOf(emoji), gesture);
  };

  for (const given of draft.emoji ?? []) {
    const report = (message: string, cause?: string) => faults.push({ line: given.gesture.line, message, cause });
    const gesture = gestures.includes(given.gesture.text) ? given.gesture.text : named.get(keyOf(given.gesture.text));
    const emoji = given.emoji.text.trim();
    if (gesture === undefined) {
      report(`under "emoji": ${describeUnknown('gesture', given.gesture.text, gestures)}`);
      continue;
    }
    const rival = rivalFor(emoji, gesture);
    const cause = /^:.+:$/.test(emoji) ? 'a shortcode' : undefined;
    if (!ONE_EMOJI.test(emoji)) report(`${quote(emoji)} is not one emoji; give ${gesture} one, such as 🧨`, cause);
    else if (chosen.has(gesture)) report(`${gesture} is given an emoji twice`);
    else if (rival !== undefined) report(`${emoji} cannot be the emoji of ${gesture}: it already stands for ${rival}`);
    else choose(gesture, emoji);
  }

  for (const [gesture, emoji] of Object.entries(draft.base?.emoji ?? {})) {
    const givesWay = chosen.has(gesture) || rivalFor(emoji, gesture) !== undefined;
    if (!givesWay) choose(gesture, emoji);
  }
  const inOrder = [...chosen].sort(([a], [b]) => gestures.indexOf(a) - gestures.indexOf(b));
  return Object.fromEntries(inOrder);
}

function checkDescription(description: Mention | undefined, faults: Fault[]): string | null {
  if (!description) return null;
  // A long one is often written over several lines.
  const text = description.text.replace(/[ \t\r\n]+/g, ' ').trim();
  const report = (problem: string) => faults.push({ line: description.line, message: `the description ${problem}` });
  if (!isPrintable(text)) report('has a control character');
  else if ([...text].length > MAX_DESCRIPTION) report(`is longer than ${MAX_DESCRIPTION} characters`);
  return text || null;
}

/** The same two parts of a draft, from plain data that may not be what its type says. */
export function draftDisplay(
  { emoji, description }: Partial<Display>,
  faults: Fault[],
): Pick<Draft, 'emoji' | 'description'> {
  const mention = (path: string, text: unknown): Mention | undefined => {
    if (typeof text === 'string') return { text };
    faults.push({ message: mustBe(path, 'a string', text) });
    return undefined;
  };
  const isMap = emoji == null || isObject(emoji);
  if (!isMap) faults.push({ message: mustBe('emoji', 'a map from gesture to emoji', emoji) });
  const entries = Object.entries((isMap && emoji) || {}).flatMap(([gesture, text]) => {
    const given = mention(`the emoji of ${quote(gesture)}`, text);
    return given ? [{ gesture: { text: gesture }, emoji: given }] : [];
  });
  return { emoji: entries, description: description == null ? undefined : mention('description', description) };
}
