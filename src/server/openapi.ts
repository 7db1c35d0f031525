import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Problem } from '../protocol/responses.ts';
import type { App } from './services.ts';

const DESCRIPTION = `Rock-paper-scissors for any game client. Seats are numbered 1 and 2, and null means nobody.
Ignore fields and codes that you do not know.

A WebSocket at \`/v1/socket\` carries all of a player's matches. Send it \`{"type":"hello","token":"…"}\`, and then
requests such as \`{"type":"move","match":"ID","round":1,"gesture":"rock"}\`. It sends \`{"type":"match","match":…}\`
after every change. So does one at \`/v1/matches/{id}/socket\`, for a single match and with no need of a token.`;

const refused = { description: 'A refusal', content: { 'application/problem+json': { schema: Problem } } };

export const ok = <T extends z.ZodType>(schema: T) => ({ 200: schema, default: refused });
export const created = <T extends z.ZodType>(schema: T) => ({ 201: schema, default: refused });
export const noContent = { 204: z.undefined().describe('Done'), default: refused };

/** Serves /openapi.json and /docs, made from the schemas that validate requests. Call before adding routes. */
export async function describeApi(app: App): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Throwdown', version: '1', description: DESCRIPTION, license: { name: 'MIT', identifier: 'MIT' } },
      security: [],
      components: {
        securitySchemes: { token: { type: 'http', scheme: 'bearer' }, adminKey: { type: 'http', scheme: 'bearer' } },
      },
    },
    transform(route) {
      const { schema, url } = jsonSchemaTransform(route);
      // Some requests take no body; their schema is there only to refuse a stray field.
      const { body, ...rest } = schema ?? {};
      return { url, schema: body && '$ref' in Object(body) ? schema : rest };
    },
    transformObject: (document) => forGenerators(jsonSchemaTransformObject(document)),
  });
  // Every URL is relative, so that it holds under a proxy's path prefix.
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    indexPrefix: '.',
    theme: { title: 'Throwdown API' },
    uiConfig: { layout: 'BaseLayout' },
    transformSpecification: (document) => ({ ...document, servers: [{ url: '..' }] }),
  });
  let document: object | undefined;
  app.get('/openapi.json', { schema: { hide: true } }, () => {
    document ??= Object.freeze({ ...app.swagger(), servers: [{ url: '.' }] });
    return document;
  });
}

/** Opens the response objects to new fields, and drops the unused twin that each schema gets for the other direction. */
function forGenerators<T extends object>(document: T): T {
  const { components } = document as { components: { schemas: Record<string, Record<string, unknown>> } };
  const { paths } = document as { paths: object };
  const used = new Map<string, Record<string, unknown>>();
  const follow = (part: object) => {
    for (const [, name] of JSON.stringify(part).matchAll(/#\/components\/schemas\/(\w+)/g)) {
      if (used.has(name)) continue;
      const { $id, $schema, ...schema } = components.schemas[name];
      if (!name.endsWith('Input')) delete schema.additionalProperties;
      used.set(name, schema);
      follow(schema);
    }
  };
  follow(paths);
  return { ...document, components: { ...components, schemas: Object.fromEntries(used) } };
}
