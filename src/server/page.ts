import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import files from '@fastify/static';
import type { App, Services } from './services.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // The rules diagram and QR codes are drawn in the browser, and shown as images so that they can run nothing.
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the web page and /client.js, which the build puts in dist/web. It needs a scope of its own. */
export async function page(app: App, { isSignUpOpen, takesOwnRules }: Services): Promise<void> {
  app.addHook('onRoute', (route) => {
    route.config = { ...route.config, access: 'loader' };
  });
  // The page's own files are the same on every server, so this script tells it what is particular to this one.
  const marks = { signUp: isSignUpOpen ? 'open' : 'closed', ownRules: takesOwnRules ? 'taken' : 'refused' };
  const settings = Object.entries(marks)
    .map(([name, value]) => `document.documentElement.dataset.${name} = '${value}';\n`)
    .join('');
  app.get('/settings.js', { schema: { hide: true } }, (_, reply) =>
    reply.type('text/javascript').header('cache-control', 'no-cache').send(settings),
  );
  await app.register(files, {
    root: fileURLToPath(new URL('../../dist/web', import.meta.url)),
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
    setHeaders(reply, path) {
      reply.header('content-security-policy', POLICY);
      reply.header('referrer-policy', 'no-referrer');
      // An asset's name holds a hash of its content, so it never changes.
      const isAsset = basename(dirname(path)) === 'assets';
      reply.header('cache-control', isAsset ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
}
