import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

/** The columns of standard output. A pipe has no edge. */
export const screenWidth = (): number => process.stdout.columns || Infinity;

/** Lines of at most `width` columns, broken between words where that is possible. */
export const fold = (text: string, width = screenWidth()): string[] =>
  text
    .split('\n')
    .flatMap((line) => (stringWidth(line) > width ? wrapAnsi(line, width, { hard: true }).split('\n') : line));

export const fitted = (text: string): string => fold(text).join('\n');
