// The OpenAPI document, from which people generate clients, and the page that shows it.
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { backend } from '../support/backend.ts';

test('the document is one that generators understand', async () => {
  const { raw } = await backend(':memory:');
  const { paths, components, servers } = (await raw('GET', '/openapi.json')).body;
  const { schemas } = components;
  const text = JSON.stringify([paths, schemas]);

  const closed = Object.keys(schemas).filter((name) => schemas[name].additionalProperties === false);
  expect(closed, 'only requests refuse other fields').toEqual(
    Object.keys(schemas).filter((name) => name.endsWith('Input')),
  );
  const referredTo = new Set([...text.matchAll(/schemas\/(\w+)/g)].map(([, name]) => name));
  const unused = Object.keys(schemas).filter((name) => !referredTo.has(name));
  expect(unused.filter((name) => !/Frame(Input)?$/.test(name))).toEqual([]);
  expect([...referredTo].filter((name) => !schemas[name])).toEqual([]);
  expect(unused).toEqual(expect.arrayContaining(['MoveFrameInput', 'SeatedMoveFrameInput', 'ErrorFrame']));
  expect(JSON.stringify(schemas)).not.toMatch(/anyOf|9007199254740991|"\$id"/);
  expect(schemas.Match.properties).toMatchObject({
    firstTo: { type: ['integer', 'null'] },
    last: { oneOf: [{ $ref: '#/components/schemas/Round' }, { type: 'null' }] },
  });

  const hasBody = (path) => 'requestBody' in paths[path].post;
  expect([hasBody('/v1/matches/{id}/cancel'), hasBody('/v1/matches/{id}/resign')]).toEqual([true, false]);
  expect(Object.keys(paths).filter((path) => !path.startsWith('/v1/') || path.includes('socket'))).toEqual([
    '/metrics',
    '/healthz',
    '/livez',
  ]);
  expect([Object.keys(paths['/v1/bots']), servers]).toEqual([['get'], [{ url: '.' }]]);
});

test("the page works under a proxy's prefix", async () => {
  const { url } = await backend(':memory:');
  const moved = await fetch(`${url}/docs/static/index.html`, { redirect: 'manual' });
  expect(moved.headers.get('location')).toBe('../');

  // The page's script is run with just enough of a browser to hand over its settings.
  const script = await (await fetch(`${url}/docs/static/swagger-initializer.js`)).text();
  const [interceptor] = script.match(/(?<=responseInterceptor"?: ?)\(response\) => \{[\s\S]*?return response;\s*\}/);
  const fetched = (address) => runInNewContext(interceptor)({ url: address, text: '{}' }).text;
  expect(fetched('https://game.example/rps/docs/json')).toBe('{"servers":[{"url":"https://game.example/rps"}]}');
  expect(fetched('https://game.example/rps/v1/me')).toBe('{}');
});
