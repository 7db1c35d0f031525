import { labelOf } from '../core/display.ts';
import type { Rules } from '../core/rules.ts';
import { axes, element, LOSS, label, NEUTRAL, picture, rounded, WIN, widthOf } from './svg.ts';

export const LARGEST_RING = 9;

/** Who beats whom, as an SVG document: a ring with arrows for a few gestures, a grid for many. */
export const diagram = (rules: Rules): string => (rules.gestures.length <= LARGEST_RING ? ring(rules) : grid(rules));

const labelsOf = (rules: Rules): string[] => rules.gestures.map((gesture) => labelOf(rules, gesture));

function ring(rules: Rules): string {
  const gestures = labelsOf(rules);
  const radius = 70 + 14 * gestures.length;
  const width = 2 * (radius + 18 + widthOf(gestures, 16));
  const middle = radius + 40;
  const spots = gestures.map((_, at) => {
    const angle = (2 * Math.PI * at) / gestures.length;
    const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
    return { dx, dy, x: width / 2 + radius * dx, y: middle + radius * dy };
  });

  const arrows = rules.wins.map(({ winner, loser }) => {
    const [from, to] = [spots[rules.index(winner)], spots[rules.index(loser)]];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    // Arrowheads stop further out in a crowded ring, where they would otherwise overlap.
    const tip = rounded(length - 8 - 2.5 * gestures.length);
    return element('path', {
      d: `M14 -.9H${rounded(tip - 12)}v-4.1L${tip} 0l-12 5v-4.1H14z`,
      fill: WIN,
      transform: `translate(${rounded(from.x)} ${rounded(from.y)}) rotate(${rounded(turn)})`,
    });
  });
  const nodes = spots.map(({ x, y, dx, dy }, at) => {
    const anchor = Math.abs(dx) < 0.1 ? 'middle' : dx > 0 ? 'start' : 'end';
    const name = label(gestures[at], x + 16 * dx, y + 22 * dy, { 'font-size': 16, 'text-anchor': anchor });
    return element('circle', { cx: x, cy: y, r: 8 }) + name;
  });
  const height = Math.max(...spots.map(({ y }) => y)) + 34;
  return picture(rules.name, 'An arrow points from the winner to the loser.', width, height, [...arrows, ...nodes]);
}

function grid(rules: Rules): string {
  const size = rules.gestures.length;
  const cell = size > 30 ? 12 : 24;
  const { edge, labels } = axes(labelsOf(rules), cell, size > 30 ? 10 : 13);
  // One path for each colour keeps 255 gestures from becoming 65,025 elements.
  const squares = [LOSS, NEUTRAL, WIN].map((fill, payoff) => {
    const square = (at: number) =>
      `M${edge + (at % size) * cell} ${edge + Math.floor(at / size) * cell}h${cell - 1}v${cell - 1}h${1 - cell}z`;
    const d = Array.from(rules.payoffs, (value, at) => (value === payoff - 1 ? square(at) : '')).join('');
    return element('path', { fill, d });
  });
  const side = edge + size * cell;
  const caption = 'The row beats the column where blue, loses where orange, and draws where grey.';
  return picture(rules.name, caption, side, side, [labels, ...squares]);
}
