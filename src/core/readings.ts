// Other ways to read a draft that does not pass as written, because it calls some gestures by their emoji.
import { Aliases, partsOf } from './aliases.ts';
import { type Draft, isFarTooLong, MAX_GESTURES, type Mention } from './draft.ts';
import { keyOf } from './names.ts';

/**
 * The draft with names in place of aliases. In the first reading, whatever has an entry of its own is a gesture of its
 * own, as 🪨 is in `🪨: [✊, ✋, ✌️]`. In the second, it may be an alias too, as ✊ is in `✊: [fire]`.
 */
export function otherReadings(draft: Draft): Draft[] {
  const inherited = draft.base?.gestures ?? [];
  const declared = [...(draft.listed ?? []), ...draft.entries].map(({ text }) => text);
  // No reading can mend these, and a stranger's draft must not be made to cost three times as much.
  const isTooLarge = declared.length > 3 * (draft.mostGestures ?? MAX_GESTURES);
  if (isTooLarge || declared.some(isFarTooLong)) return [];

  const inWords = declared.filter((name) => partsOf(keyOf(name)).pictures.length === 0);
  const nameOf = namerOf(draft, [...inherited, ...inWords]);
  const withoutAliases = declared.filter((name) => keyOf(nameOf(name)) === keyOf(name));
  const choices = withoutAliases.length < declared.length ? [declared, withoutAliases] : [declared];
  return choices.flatMap((own) => renamed(draft, namerOf(draft, [...inherited, ...own])) ?? []);
}

/** Gives the name, among `names`, that a text stands for. Any other text is given back. */
function namerOf({ base, emoji = [] }: Draft, names: string[]): (text: string) => string {
  const byKey = new Map(names.map((name) => [keyOf(name), name]));
  const [keys, gestures] = [[...byKey.keys()], [...byKey.values()]];
  const given = [...Object.entries(base?.emoji ?? {}), ...emoji.map((own) => [own.gesture.text, own.emoji.text])];
  const pictures = given.map(([gesture, picture]) => [picture, keys.indexOf(keyOf(gesture))] as const);
  const aliases = new Aliases(
    gestures,
    pictures.filter(([, position]) => position >= 0),
  );
  return (text) => {
    const key = keyOf(text);
    const position = byKey.has(key) ? undefined : aliases.find(key);
    return position === undefined ? text : gestures[position];
  };
}

/** The draft with its gestures renamed, or undefined if that changes nothing. */
function renamed(draft: Draft, nameOf: (text: string) => string): Draft | undefined {
  // A large game mentions each name hundreds of times.
  const names = new Map<string, string>();
  const rename = (mention: Mention): Mention => {
    const text = names.get(mention.text) ?? nameOf(mention.text);
    names.set(mention.text, text);
    return { ...mention, text };
  };
  const reading = {
    ...draft,
    listed: draft.listed?.map(rename),
    entries: draft.entries.map(rename),
    claims: draft.claims.map(({ first, second, verb }) => ({ first: rename(first), second: rename(second), verb })),
    emoji: draft.emoji?.map(({ gesture, emoji }) => ({ gesture: rename(gesture), emoji })),
  };
  return [...names].some(([written, name]) => written !== name) ? reading : undefined;
}
