import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defineRules } from './index.ts';
import { tidy } from './names.ts';
import { FLAG_LETTERS, HAS_OTHER_CASE, INVISIBLES, PICTOGRAPHS, SKIN_TONES, TAKES_SKIN_TONE } from './unicode.ts';

const SRC = join(import.meta.dirname, '..');

/** The lines of code under these folders of src/ that match. */
function linesMatching(folders, pattern) {
  const files = folders.flatMap((folder) =>
    readdirSync(join(SRC, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  return files
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) => readFileSync(join(SRC, file), 'utf8').split('\n'))
    .filter((line) => pattern.test(line));
}

// A runtime with Unicode 16 agrees with the fixed sets, so there only the source can show which of the two is asked.
test('nothing that reads or draws a rule set asks the runtime what an emoji is', () => {
  const asksRuntime = /\\p\{(\w*Emoji|Ext\w*Pict|E(Base|Mod|Pres|Comp)|RGI|RI\}|Regional|DI\}|Default_Ig)|Segmenter/i;
  expect(linesMatching(['core', 'rulefile', 'analysis', 'web'], asksRuntime)).toEqual([]);
});

/** The code points of a class that is made of characters and ranges. */
function codePointsOf(set) {
  return [...set.matchAll(/(.)(?:-(.))?/gsu)].flatMap(([, first, last = first]) => {
    const [from, to] = [first.codePointAt(0), last.codePointAt(0)];
    return Array.from({ length: to - from + 1 }, (_, step) => from + step);
  });
}

test.each([
  [/\p{Extended_Pictographic}/u, 3537, PICTOGRAPHS],
  [/\p{Emoji_Modifier}/u, 5, SKIN_TONES],
  [/\p{Emoji_Modifier_Base}/u, 134, TAKES_SKIN_TONE],
  [/\p{Regional_Indicator}/u, 26, FLAG_LETTERS],
  [/\p{Default_Ignorable_Code_Point}/u, 4174, INVISIBLES],
  [/\p{Changes_When_Casemapped}/u, 2981, HAS_OTHER_CASE],
])('the set for %s has the %i characters that Unicode 16 gives it', (property, size, set) => {
  const members = [...new Set(codePointsOf(set))];
  expect(members).toHaveLength(size);
  if (process.versions.unicode !== '16.0') return;
  expect(members.filter((member) => !property.test(String.fromCodePoint(member)))).toEqual([]);
});

test('letters that Unicode 17 pairs as capital and small stay two gestures', () => {
  const gestures = ['\u{16ea0}', '\u{16ebb}'];
  const rules = defineRules({ name: 'beria erfe', draws: [gestures] });
  expect(rules.gestures).toEqual(gestures);
  expect(tidy('A\u{16ea0}B')).toBe('a\u{16ea0}b');
});
