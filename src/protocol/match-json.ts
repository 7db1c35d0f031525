// A match is written several times a move, so its writers are compiled from its schema. That halves the time.
import fastJson from 'fast-json-stringify';
import { type ZodType, z } from 'zod';
import { Match } from './responses.ts';
import type * as wire from './types.ts';

const OWN_FIELDS = { serverTime: true, you: true, removed: true } as const;

const compile = (schema: ZodType) => fastJson(withoutUnions(z.toJSONSchema(schema)) as fastJson.Schema);

const writeCommon = compile(Match.omit(OWN_FIELDS));
const writeOwn = compile(Match.pick(OWN_FIELDS));

/** It lacks the closing brace, for `joinParts`. */
export const writeCommonPart = (part: wire.CommonPart): string => writeCommon(part).slice(0, -1);

export const joinParts = (commonText: string, own: wire.OwnPart): string => `${commonText},${writeOwn(own).slice(1)}`;

export const writeMatch = (match: wire.Match): string => joinParts(writeCommonPart(match), match);

/** Zod writes "or null" as `anyOf`, for which the compiled writer would validate each value. This says it directly. */
function withoutUnions(root: z.core.JSONSchema.JSONSchema): unknown {
  return JSON.parse(JSON.stringify(root), function simplify(_, schema) {
    const name = schema?.$ref?.split('/').at(-1);
    if (name) return JSON.parse(JSON.stringify(root.$defs?.[name]), simplify);
    if (schema?.anyOf?.length === 2 && schema.anyOf[1].type === 'null') return { ...schema.anyOf[0], nullable: true };
    return schema;
  });
}
