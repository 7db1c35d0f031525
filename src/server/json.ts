import { Refusal } from '../protocol/codes.ts';

const decoder = new TextDecoder('utf-8', { fatal: true });

const written = new WeakMap<object, string>();

/** Writes an answer. A frozen one cannot change, so it is written once: the rules of rps-101 take 330 KB. */
export function writeJson(data: object): string {
  if (!Object.isFrozen(data)) return JSON.stringify(data);
  const text = written.get(data) ?? JSON.stringify(data);
  written.set(data, text);
  return text;
}

/** Reads a body or a frame. An empty one is null. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes).trim() || 'null');
  } catch {
    throw new Refusal('invalid-request', 'That is not valid JSON in UTF-8.');
  }
}
