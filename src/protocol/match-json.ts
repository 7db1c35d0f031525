// A match is written several times a move, so its writers are compiled from its schema. That halves the time.
import fastJson from 'fast-json-stringify';
import { type ZodType, z } from 'zod';
import { Match, TERMS } from './responses.ts';
import type * as wire from './types.ts';

const OWN_FIELDS = { serverTime: true, you: true, removed: true } as const;

const compile = (schema: ZodType) => fastJson(simplified(z.toJSONSchema(schema)) as fastJson.Schema);

const termsAsJson = compile(Match.pick(TERMS));
const progressAsJson = compile(Match.omit(TERMS).omit(OWN_FIELDS));
const ownPartAsJson = compile(Match.pick(OWN_FIELDS));

// A match's text has three parts. Its terms are written once, its progress once for each version, and the last part
// for each viewer. Each of these functions adds its part to the text before it, and only the last closes the brace.

export const writeTerms = (terms: wire.Terms): string => termsAsJson(terms).slice(0, -1);

export const addProgress = (text: string, progress: wire.Progress): string =>
  `${text},${progressAsJson(progress).slice(1, -1)}`;

export const addOwnPart = (text: string, own: wire.OwnPart): string => `${text},${ownPartAsJson(own).slice(1)}`;

export const writeMatch = (match: wire.Match): string => addOwnPart(addProgress(writeTerms(match), match), match);

/**
 * Spares the compiled writer two kinds of work. Zod writes "or null" as `anyOf`, for which it would validate each value.
 * And it would search each time of day for characters to escape, unless that is marked with the format `unsafe`.
 */
function simplified(root: z.core.JSONSchema.JSONSchema): unknown {
  return JSON.parse(JSON.stringify(root), function simplify(_, schema) {
    const name = schema?.$ref?.split('/').at(-1);
    if (name) return JSON.parse(JSON.stringify(root.$defs?.[name]), simplify);
    if (schema?.anyOf?.length === 2 && schema.anyOf[1].type === 'null') return { ...schema.anyOf[0], nullable: true };
    return schema?.format === 'date-time' ? { ...schema, format: 'unsafe' } : schema;
  });
}
