import { whatWouldHelp } from '../../analysis/advice.ts';
import { type Analysis, analyze, diagram, type GestureReport, rebalance } from '../../analysis/index.ts';
import type { Rules } from '../../core/rules.ts';
import { loadRules, saveFile } from '../files.ts';
import { print, printJson } from '../output.ts';
import { table } from '../table.ts';
import { fitted } from '../width.ts';

export default async function (source: string, { format, svg }: { format: string; svg?: string }) {
  const rules = await loadRules(source);
  const analysis = analyze(rules);
  if (svg !== undefined) await saveFile(svg, diagram(rules));
  if (format === 'json') return printJson({ ...toJson(analysis), rebalance: rebalance(rules) });
  return print(fitted(describe(rules.name, analysis) + describeMending(rules)));
}

function describeMending(rules: Rules): string {
  const turned = rebalance(rules);
  if (!turned) return `\n${whatWouldHelp(rules)}\n`;
  if (turned.length === 0) return '';
  const pairs = turned.length === 1 ? '1 pair' : `${turned.length} pairs`;
  const changes = turned.map(({ winner, loser }) => `  ${winner} beats ${loser}\n`);
  return `\nTo balance it, turn ${pairs} round, so that:\n${changes.join('')}`;
}

const isDominated = ({ dominatedBy }: GestureReport) => dominatedBy.length > 0;

const toJson = ({ balanced, otherMixesPossible, gestures }: Analysis) => ({
  balanced,
  equilibrium: Object.fromEntries(gestures.map(({ name, share }) => [name, share])),
  dominatedBy: Object.fromEntries(gestures.filter(isDominated).map(({ name, dominatedBy }) => [name, dominatedBy])),
  otherMixesPossible,
  gestures,
});

function describe(name: string, { balanced, otherMixesPossible, gestures }: Analysis): string {
  const verdict = balanced
    ? 'is balanced: playing every gesture equally often is optimal'
    : 'is not balanced: playing every gesture equally often can be beaten';
  const rows = gestures.map(({ name, wins, losses, draws, share, fraction }) => {
    return [name, wins, losses, draws, fraction ?? '', `${(100 * share).toFixed(2)}%`];
  });
  const header = ['Gesture', 'Wins', 'Losses', 'Draws', rows[0][4] ? 'Exactly' : '', 'Optimal mix'];
  const unplayed = gestures.filter(({ share }) => share === 0).map(({ name }) => name);
  const notes = [
    unplayed.length > 0
      ? `The optimal mix never plays: ${unplayed.join(', ')}.`
      : 'The optimal mix plays every gesture.',
    ...gestures
      .filter(isDominated)
      .map(({ name, dominatedBy }) => `${name} is dominated by ${dominatedBy.join(', ')}.`),
    ...(otherMixesPossible ? ['Some pairs draw, so other optimal mixes may exist.'] : []),
  ];
  return `${name} ${verdict}.\n\n${table(rows, header)}\n${notes.join('\n')}\n`;
}
