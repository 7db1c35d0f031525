import { isUtf8 } from 'node:buffer';
import { Refusal } from '../protocol/codes.ts';

const frozen = new WeakMap<object, string>();

/** An answer that has been written already. It stands in for the object that it describes. */
class Written {
  constructor(readonly json: string) {}
}

export const written = <T>(json: string): T => new Written(json) as T;

export const writtenList = <T>(items: string[], next: string | null): T =>
  written(`{"items":[${items}],"next":${JSON.stringify(next)}}`);

/** Writes an answer. A frozen one cannot change, so it is written once: the rules of rps-101 take 330 KB. */
export function writeJson(data: object): string {
  if (data instanceof Written) return data.json;
  if (!Object.isFrozen(data)) return JSON.stringify(data);
  const text = frozen.get(data) ?? JSON.stringify(data);
  frozen.set(data, text);
  return text;
}

/** Reads a body or a frame. An empty one is null. */
export function parseJson(bytes: Buffer): unknown {
  try {
    // Trimming takes off a byte-order mark too.
    if (isUtf8(bytes)) return JSON.parse(bytes.toString().trim() || 'null');
  } catch {}
  throw new Refusal('invalid-request', 'That is not valid JSON in UTF-8.');
}
