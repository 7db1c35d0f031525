import { isUtf8 } from 'node:buffer';
import type { FastifyReply } from 'fastify';
import type { ZodType } from 'zod';
import { notJson } from '../protocol/codes.ts';
import { writeMatch } from '../protocol/match-json.ts';
import { Match } from '../protocol/responses.ts';

/** The function that writes answers with this schema. */
export const writerFor = (schema: ZodType): ((answer: never) => string) => (schema === Match ? writeMatch : writeJson);

/** Lets a handler return its answer as JSON text. Fastify sends a string as it is, though its types do not say so. */
export function alreadyWritten<Answer>(reply: FastifyReply, text: string): Answer {
  reply.type('application/json; charset=utf-8');
  return text as Answer;
}

const frozenAnswers = new WeakMap<object, string>();

/** A frozen answer cannot change, so it is written once. */
function writeJson(answer: object): string {
  if (!Object.isFrozen(answer)) return JSON.stringify(answer);
  const text = frozenAnswers.get(answer) ?? JSON.stringify(answer);
  frozenAnswers.set(answer, text);
  return text;
}

/** The function that checks a part of a request against this schema. A missing body counts as an empty object. */
export const validatorFor = (schema: ZodType) => (input: unknown) => {
  const { data, error } = schema.safeParse(input ?? {});
  return error ? { error } : { value: data };
};

/** Reads a body or a frame. An empty one is null. */
export function parseJson(bytes: Buffer): unknown {
  try {
    // Trimming takes off a byte-order mark too.
    if (isUtf8(bytes)) return JSON.parse(bytes.toString().trim() || 'null');
  } catch {}
  throw notJson();
}
