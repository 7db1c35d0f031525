import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { MatchSocketFrame, PlayerFrame } from '../protocol/requests.ts';
import { Problem, ServerFrame } from '../protocol/responses.ts';
import type { App } from './services.ts';

const DESCRIPTION = `Rock-paper-scissors for any game client. Seats are numbered 1 and 2, and null means nobody.
Ignore fields and codes that you do not know.

**To try it here,** first sign up with \`POST /v1/players\`. Then press **Authorize**, and paste the answer's \`token\`
into the box named "token". Every request after that is made as your player.

A WebSocket at \`/v1/socket\` carries all of a player's matches. Send it \`{"type":"hello","token":"…"}\`, and then
requests such as \`{"type":"move","match":"ID","round":1,"gesture":"rock"}\`. It sends \`{"type":"match","match":…}\`
after every change. So does one at \`/v1/matches/{id}/socket\`, for a single match and with no need of a token.
The schemas whose names end in \`Frame\` or \`FrameInput\` describe them all.`;

const VIEWPORT = `document.head.append(Object.assign(document.createElement('meta'), {
  name: 'viewport', content: 'width=device-width, initial-scale=1' }))`;

// The Copy button floats over the foot of an answer, where a token ends, so that is left blank.
const STYLE = `.swagger-ui .highlight-code > .microlight { padding-bottom: 48px !important }
@media (max-width: 600px) {
  .swagger-ui .wrapper { padding: 0 8px }
  .swagger-ui .renderedMarkdown code { overflow-wrap: anywhere }
  .swagger-ui .opblock-body, .swagger-ui section.models { overflow-x: auto }
  .swagger-ui .opblock .opblock-summary-path { font-size: 14px; max-width: 100% }
  .swagger-ui .opblock .opblock-summary-path-description-wrapper { flex-wrap: wrap }
  .swagger-ui .servers > label select { max-width: 90vw }
}`;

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
  // Every URL is relative, so that it holds under a proxy's path prefix. The plugin's one redirect is not.
  app.addHook('onRoute', (route) => {
    if (route.url === '/docs/static/index.html') route.handler = (_, reply) => reply.redirect('../');
  });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    indexPrefix: '.',
    theme: {
      title: 'Throwdown API',
      js: [{ filename: 'phone.js', content: VIEWPORT }],
      css: [{ filename: 'phone.css', content: STYLE }],
    },
    uiConfig: {
      layout: 'BaseLayout',
      // This runs in the browser, which alone knows the address that it has reached the server by.
      responseInterceptor: (response) => {
        const [, server] = response.url.match(/^(.*)\/docs\/json$/) ?? [];
        if (server) response.text = JSON.stringify({ ...JSON.parse(response.text), servers: [{ url: server }] });
        return response;
      },
    },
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
      // Zod gives every whole number JavaScript's own bounds, which would show in the examples.
      const text = JSON.stringify(schema, (_, value) =>
        Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value,
      );
      used.set(name, JSON.parse(text, plainUnion));
      follow(schema);
    }
  };
  follow(paths);
  // OpenAPI has no way to describe a socket, so no path leads to these.
  const named = (frames: readonly z.ZodType[], suffix: string) =>
    frames.map((frame) => `#/components/schemas/${frame.meta()?.id}${suffix}`);
  follow([named([...PlayerFrame.options, ...MatchSocketFrame.options], 'Input'), named(ServerFrame.options, '')]);
  return { ...document, components: { ...components, schemas: Object.fromEntries(used) } };
}

/** Generators such as NSwag make an empty class of `anyOf`. They understand a list of types, and `oneOf` a reference. */
function plainUnion(_: string, schema: { anyOf?: { type?: string | string[]; $ref?: string }[] } | null) {
  if (!schema?.anyOf) return schema;
  const { anyOf, ...rest } = schema;
  if (anyOf.some(({ $ref }) => $ref)) return { ...rest, oneOf: anyOf };
  return { ...Object.assign({}, ...anyOf), ...rest, type: anyOf.flatMap(({ type }) => type ?? []) };
}
