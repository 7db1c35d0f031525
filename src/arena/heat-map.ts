import { axes, element, INK, LOSS, label, NEUTRAL, picture, WIN } from '../analysis/svg.ts';
import { meanFor, type Results } from './standings.ts';

const CELL = 42;

/** A tournament's cross-table as an SVG document, best bot first. */
export function heatMap({ standings, pairs }: Results, title: string): string {
  const bots = standings.map(({ bot }) => bot);
  const { edge, labels } = axes(bots, CELL, 13);
  const largest = Math.max(1, ...pairs.map(({ mean }) => Math.abs(mean)));
  const cells = bots.flatMap((bot, row) =>
    bots.map((opponent, column) => {
      const box = { x: edge + column * CELL, y: edge + row * CELL, width: CELL - 1, height: CELL - 1 };
      const pair = pairs.find((pair) => row !== column && pair.bots.includes(bot) && pair.bots.includes(opponent));
      if (!pair) return element('rect', { ...box, fill: NEUTRAL });
      const mean = meanFor(bot, pair);
      const strength = Math.abs(mean) / largest;
      const ink = { 'font-size': 12, 'text-anchor': 'middle', fill: mean > 0 && strength > 0.75 ? '#fff' : INK };
      const square = element('rect', { ...box, fill: mean > 0 ? WIN : LOSS, 'fill-opacity': 0.04 + 0.96 * strength });
      const hasForfeited = pair.forfeits[pair.bots.indexOf(bot)] > 0;
      return square + label(`${Math.round(mean)}${hasForfeited ? '*' : ''}`, box.x + CELL / 2, box.y + CELL / 2, ink);
    }),
  );
  const side = edge + bots.length * CELL;
  const key = standings.some(({ forfeits }) => forfeits > 0) ? ' * The row forfeited a match.' : '';
  return picture(title, `Net wins a match for the row against the column.${key}`, side, side, [labels, ...cells]);
}
