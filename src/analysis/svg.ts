import { printable } from '../core/names.ts';
import { PICTOGRAPHS } from '../core/unicode.ts';

export const INK = '#1f2430';
// Blue and orange stay apart for colour-blind readers.
export const WIN = '#2563b8';
export const LOSS = '#f0a35e';
export const NEUTRAL = '#e6e8ec';

type Attributes = Record<string, string | number>;

const escapeXml = (text: string): string => printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

export const rounded = (value: number): number => Math.round(value * 100) / 100;

export function element(tag: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${typeof value === 'number' ? rounded(value) : escapeXml(value)}"`,
  );
  return `<${tag}${pairs.join('')}>${children.join('')}</${tag}>`;
}

/** Text centred vertically on `y`. */
export const label = (text: string, x: number, y: number, attributes: Attributes = {}): string =>
  element('text', { x, y, dy: '0.35em', ...attributes }, escapeXml(text));

const PICTOGRAPH = new RegExp(`[${PICTOGRAPHS}]`, 'u');

function emsOf(char: string): number {
  if (PICTOGRAPH.test(char)) return 1.3;
  return /[mw\u1100-\u{10ffff}]/u.test(char) ? 1.05 : 0.62;
}

/** A generous guess at the width of the longest text, since an SVG cannot measure its own. */
export const widthOf = (texts: readonly string[], fontSize: number): number =>
  fontSize * Math.max(...texts.map((text) => [...text].reduce((sum, char) => sum + emsOf(char), 0)));

export const MARGIN = 16;
const HEADING = 60;

/** A whole document: a title, a caption, and beneath them `body`, which is `width` by `height`. */
export function picture(title: string, caption: string, width: number, height: number, body: string[]): string {
  const full = {
    width: Math.ceil(Math.max(width, widthOf([title], 18), widthOf([caption], 11)) + 2 * MARGIN),
    height: Math.ceil(height + HEADING + MARGIN),
  };
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    ...full,
    viewBox: `0 0 ${full.width} ${full.height}`,
    role: 'img',
    'font-family': 'system-ui, sans-serif',
    fill: INK,
  };
  const parts = [
    element('title', {}, escapeXml(`${title}. ${caption}`)),
    element('rect', { ...full, fill: '#fff' }),
    label(title, MARGIN, 24, { 'font-size': 18, 'font-weight': 600 }),
    label(caption, MARGIN, 46, { 'font-size': 12 }),
    element('g', { transform: `translate(${rounded((full.width - width) / 2)} ${HEADING})` }, body.join('\n')),
  ];
  return `${element('svg', root, parts.join('\n'))}\n`;
}

/** The labels of a square table whose cells start at (`edge`, `edge`). */
export function axes(names: readonly string[], cell: number, fontSize: number): { edge: number; labels: string } {
  const edge = Math.ceil(widthOf(names, fontSize)) + 6;
  const labels = names.map((name, at) => {
    const middle = edge + (at + 0.5) * cell;
    const side = label(name, edge - 6, middle, { 'text-anchor': 'end' });
    return side + label(name, 6 - edge, middle, { transform: 'rotate(-90)' });
  });
  return { edge, labels: element('g', { 'font-size': fontSize }, ...labels) };
}
