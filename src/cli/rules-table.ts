import { labelOf } from '../core/display.ts';
import type { Rules } from '../core/rules.ts';
import { withNames } from '../core/verbs.ts';
import { table, wrap } from './table.ts';
import { screenWidth } from './width.ts';

/** A rule set's name and description, and a table of what each gesture beats. */
export function describeRules(rules: Rules): string {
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
