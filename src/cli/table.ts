import stringWidth from 'string-width';
import { printable } from '../core/names.ts';

/** Lines up columns. One whose cells below the first row are all numbers is set to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const columns = cells[0].map((_, at) => ({
    width: Math.max(...cells.map((row) => stringWidth(row[at]))),
    numeric: cells.slice(1).every((row) => /^[-±\d./% ]+$/.test(row[at])),
  }));
  const pad = (cell: string, at: number) => {
    const gap = ' '.repeat(columns[at].width - stringWidth(cell));
    return columns[at].numeric ? gap + cell : cell + gap;
  };
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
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
