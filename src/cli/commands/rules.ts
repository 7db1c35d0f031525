import { BUILT_IN, builtIn } from '../../core/built-in.ts';
import { labelOf } from '../../core/display.ts';
import type { Rules } from '../../core/rules.ts';
import { withNames } from '../../core/verbs.ts';
import { csvLine, toCsv } from '../../rulefile/csv.ts';
import { loadRules } from '../files.ts';
import { print, printJson } from '../output.ts';
import { table, wrap } from '../table.ts';
import { fitted, screenWidth } from '../width.ts';

export default async function rules(source: string | undefined, { format }: { format: string }) {
  if (source === undefined) return list(format);
  const rules = await loadRules(source);
  return format === 'json' ? printJson(rules) : print(format === 'csv' ? toCsv(rules) : fitted(describe(rules)));
}

function list(format: string) {
  const sets = BUILT_IN.map(builtIn).map(({ name, description, gestures, emoji }) => ({
    name,
    description,
    gestures,
    emoji,
  }));
  if (format === 'json') return printJson(sets);
  if (format === 'csv') {
    return print(
      [['name', 'gestures'], ...sets.map(({ name, gestures }) => [name, gestures.length])].map(csvLine).join(''),
    );
  }
  const sample = (gestures: readonly string[]) => gestures.slice(0, 7).join(', ') + (gestures.length > 7 ? ', …' : '');
  return print(table(sets.map(({ name, gestures }) => [name, `${gestures.length} gestures`, sample(gestures)])));
}

function describe(rules: Rules): string {
  const { beats, draws } = rules.toJSON();
  // On a screen the table wraps the lists itself, to the room that there is.
  const [winWidth, drawWidth] = screenWidth() < Infinity ? [Infinity, Infinity] : [draws.length > 0 ? 44 : 64, 24];
  const rows = rules.gestures.flatMap((gesture, a) => {
    const wins = rules.against(a, 1).map((loser) => {
      const verb = beats[gesture][loser];
      return verb === 'beats' ? loser : `${loser} (${withNames(verb, gesture, loser)})`;
    });
    const [winLines, drawLines] = [wrap(wins, winWidth), wrap(rules.against(a, 0), drawWidth)];
    const length = Math.max(1, winLines.length, drawLines.length);
    return Array.from({ length }, (_, at) => [
      at ? '' : labelOf(rules, gesture),
      winLines[at] ?? (at ? '' : '(nothing)'),
      drawLines[at] ?? '',
    ]);
  });
  const header = ['Gesture', 'Beats', draws.length > 0 ? 'Draws with' : ''];
  const description = rules.description === null ? '' : `${rules.description}\n`;
  return `${rules.name}: ${rules.gestures.length} gestures\n${description}\n${table(rows, header)}`;
}
