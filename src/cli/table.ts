import stringWidth from 'string-width';
import { printable } from '../core/names.ts';
import { fold, screenWidth } from './width.ts';

const GAP = '  ';
/** A longer word, such as a path, may be broken into pieces rather than crowd out the other columns. */
const LONGEST_WORD = 16;
const SHORTEST_PIECE = 10;

const widest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);

/** Lines up columns, with numbers to the right. Text wraps within its column, so that the table fits the screen. */
export function table(rows: readonly (readonly (string | number)[])[], header?: string[]): string {
  const body = rows.map((row) => row.map((cell) => printable(String(cell))));
  const cells = header ? [header, ...body] : body;
  const columns = body[0].map((_, at) => {
    const texts = cells.map((row) => row[at]);
    const numeric = body.every((row) => /^[-±\d./% ]+$/.test(row[at]));
    const words = texts.flatMap((text, row) => (numeric && cells[row] !== header ? text : text.split(' ')));
    const least = widest(words.map((word) => (stringWidth(word) > LONGEST_WORD ? ' '.repeat(SHORTEST_PIECE) : word)));
    return { numeric, width: widest(texts), least };
  });

  const whole = columns.reduce((sum, { width }) => sum + (width && width + GAP.length), -GAP.length);
  for (let excess = whole - screenWidth(); excess > 0; excess--) {
    const [loosest] = columns.filter(({ width, least }) => width > least).sort((a, b) => b.width - a.width);
    if (!loosest) return body.map((row) => paragraph(row, columns[0].numeric ? 2 : 1, header)).join('');
    loosest.width--;
  }

  const pad = (text: string, at: number) => {
    const { width, numeric } = columns[at];
    const space = ' '.repeat(Math.max(0, width - stringWidth(text)));
    return width === 0 ? [] : numeric ? space + text : text + space;
  };
  const lines = cells.flatMap((row) => {
    const folded = row.map((cell, at) => fold(cell, columns[at].width));
    const length = Math.max(...folded.map((cell) => cell.length));
    return Array.from({ length }, (_, line) => folded.flatMap((cell, at) => pad(cell[line] ?? '', at)).join(GAP));
  });
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

/** A row for a screen too narrow for columns: its first `titles` cells, and under them the others, labelled. */
function paragraph(row: string[], titles: number, header?: string[]): string {
  const width = screenWidth() - GAP.length;
  const facts = row.flatMap((cell, at) => (at < titles || !cell ? [] : header ? `${header[at]}: ${cell}` : cell));
  const lines = wrap(facts, width).flatMap((line) => fold(line, width));
  return `${fold(row.slice(0, titles).join(GAP)).join('\n')}\n${lines.map((line) => `${GAP}${line}\n`).join('')}`;
}

/** Joins items with commas, in lines of about `width` characters. */
export function wrap(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const [at, item] of items.entries()) {
    const text = at < items.length - 1 ? `${item},` : item;
    const open = lines.at(-1);
    if (open !== undefined && open.length + text.length < width) lines[lines.length - 1] = `${open} ${text}`;
    else lines.push(text);
  }
  return lines;
}
