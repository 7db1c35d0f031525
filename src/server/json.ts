import { Refusal } from '../protocol/codes.ts';

const decoder = new TextDecoder('utf-8', { fatal: true });

/** Reads a body or a frame. An empty one is null. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes).trim() || 'null');
  } catch {
    throw new Refusal('invalid-request', 'That is not valid JSON in UTF-8.');
  }
}
