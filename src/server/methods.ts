import { Refusal } from '../protocol/codes.ts';
import { isAdminUrl } from './access.ts';
import type { App } from './services.ts';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** Notes each route that is added from now on. The returned function answers 405 to the methods that they left out. */
export function noteMethods(app: App): () => void {
  const paths = new Map<string, Set<string>>();
  app.addHook('onRoute', ({ url, method }) => {
    paths.set(url, new Set([...(paths.get(url) ?? []), ...[method].flat()]));
  });
  return () => {
    for (const [url, taken] of [...paths]) {
      const allow = METHODS.filter((method) => taken.has(method)).join(', ');
      const method = METHODS.filter((method) => !taken.has(method));
      if (allow === '' || method.length === 0) continue;
      app.route({
        url,
        method,
        exposeHeadRoute: false,
        config: { access: isAdminUrl(url) ? 'admin' : 'anyone' },
        schema: { hide: true },
        // Before the body is read, so that what is wrong with that does not hide this.
        async onRequest(_, reply) {
          reply.header('allow', `${allow}, OPTIONS`);
          throw new Refusal('wrong-method', `This address takes ${allow}.`);
        },
        handler() {},
      });
    }
  };
}
