// From bytes to text.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { RulesError } from '../core/faults.ts';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;

/** How .xlsx, .ods and .numbers files start, being zip archives, and how .xls files do. */
const WORKBOOKS = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];
export const SAVE_AS = 'in Excel, save it as "CSV UTF-8"';

/** The error for a fault after which nothing more can be read. */
export const refusal = (source: string, message: string, line?: number) => new RulesError(source, [{ line, message }]);

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export function textOf(content: string | Uint8Array, source: string): string {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  if (WORKBOOKS.some((start) => start.every((byte, at) => bytes[at] === byte))) {
    throw refusal(source, `this is a workbook or another office document, not text; ${SAVE_AS}`);
  }
  if (bytes.length > MAX_FILE_BYTES) throw refusal(source, 'the file is larger than 8 MiB');
  // It goes by a byte-order mark, and without one takes UTF-8.
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  // Bytes that cannot be decoded become U+FFFD, which also shows where they are.
  const damage = text.search(/[\ufffd\0]/);
  if (damage < 0) return text;
  throw refusal(source, `this is not UTF-8 text; ${SAVE_AS}, and in an editor, as UTF-8`, lineAt(text, damage));
}
