// Shows how to mend a line in which YAML takes a person's punctuation for its own.
import { parseDocument } from 'yaml';

const KEY_AND_VALUE = /^(?:- +)?([^\s"'#[{][^:]*|"[^"]*"): +(\S.*)$/;
const SHORTCODE = /(?<=: +):[\w+-]+:(?=\s*[,}])/g;
/** A key that ends in a full-width colon, or in a colon with no space after it. */
const RUN_ON_KEY = /^([^\s"'#[{:：][^"'#[{:：]*)(?:： *|:(?=[^\s/]))(.*)$/;
/** A longer line is no use in a message. */
const LONGEST_LINE = 400;

const parses = (line: string) => parseDocument(line, { schema: 'failsafe' }).errors.length === 0;

/** What to write in place of a line at which the parser has stopped, if the line's own punctuation is the cause. */
export function mendLine(written: string): string | undefined {
  const line = written.trim();
  if (line.length > LONGEST_LINE) return undefined;
  const spaced = mendColon(line);
  if (spaced) return spaced;
  const [, key, value] = line.match(KEY_AND_VALUE) ?? [];
  // A comma after a closing quotation mark belongs to JSON, whose slip is elsewhere.
  if (!value || line.endsWith('",') || parses(line)) return undefined;
  if (/^(beats|emoji)$/i.test(key) && !/^[[{]/.test(value)) return `put \`${value}\` on the next line, indented`;
  // Except in prose, a bracket opens a list or a map, which quotation marks around the whole would destroy.
  const isCollection = /^[[{]/.test(value) && !/^(name|description)$/i.test(key);
  const quoted = isCollection ? value.replace(SHORTCODE, '"$&"') : JSON.stringify(value);
  const mended = line.slice(0, -value.length) + quoted;
  return parses(mended) ? `text with punctuation such as ":" needs quotation marks, as in \`${mended}\`` : undefined;
}

/** What to write in place of a line whose colon YAML does not take for one. */
export function mendColon(line: string): string | undefined {
  const [, key, value] = line.trim().slice(0, LONGEST_LINE).match(RUN_ON_KEY) ?? [];
  if (key === undefined) return undefined;
  return `a key needs a plain colon and then a space, as in \`${`${key}: ${value}`.trim()}\``;
}
