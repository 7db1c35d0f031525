import { isUtf8 } from 'node:buffer';
import fastJson from 'fast-json-stringify';
import { type ZodType, z } from 'zod';
import { notJson } from '../protocol/codes.ts';
import { Match } from '../protocol/responses.ts';
import type * as wire from '../protocol/types.ts';

/** A match is written several times a move, so its writer is compiled from its schema. That halves the time. */
export const writeMatch: (match: wire.Match) => string = fastJson(
  withoutUnions(z.toJSONSchema(Match)) as fastJson.Schema,
);

/** The function that writes answers with this schema. */
export const writerFor = (schema: ZodType): ((answer: never) => string) => (schema === Match ? writeMatch : writeJson);

const frozenAnswers = new WeakMap<object, string>();

/** A frozen answer cannot change, so it is written once. */
function writeJson(answer: object): string {
  if (!Object.isFrozen(answer)) return JSON.stringify(answer);
  const text = frozenAnswers.get(answer) ?? JSON.stringify(answer);
  frozenAnswers.set(answer, text);
  return text;
}

/** Zod writes "or null" as `anyOf`, for which the compiled writer would validate each value. This says it directly. */
function withoutUnions(root: z.core.JSONSchema.JSONSchema): unknown {
  return JSON.parse(JSON.stringify(root), function simplify(_, schema) {
    const name = schema?.$ref?.split('/').at(-1);
    if (name) return JSON.parse(JSON.stringify(root.$defs?.[name]), simplify);
    if (schema?.anyOf?.length === 2 && schema.anyOf[1].type === 'null') return { ...schema.anyOf[0], nullable: true };
    return schema;
  });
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
