import { once } from 'node:events';
import { createServer as createHttpServer, request } from 'node:http';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { onTestFinished } from 'vitest';

/** A loopback relay to `url`, whose connections a test can cut, freeze without a word, or make `deaf` to answers. */
export async function relay(url) {
  const target = new URL(url);
  const open = new Set();
  let state = 'up';
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      open.add(Object.assign(from, { isFar: from === far }));
      from.on('error', () => {}).on('close', () => open.delete(from) && to.destroy());
      if (state === 'up') from.pipe(to);
    }
    if (state === 'down') near.destroy();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const set = (next) => {
    state = next;
    for (const end of open) {
      if (next === 'down') end.destroy();
      else if (next !== 'deaf' || end.isFar) end.unpipe();
    }
  };
  onTestFinished(() => {
    set('down');
    server.close();
  });
  const through = new URL(url);
  through.host = `127.0.0.1:${server.address().port}`;
  return { url: through.href, set };
}

/** Serves `url` under a path prefix, sockets included, as a reverse proxy would. */
export async function prefixProxy(url, prefix, { sockets = true } = {}) {
  const { port } = new URL(url);
  const forward = ({ method, headers, url }) =>
    request({
      host: '127.0.0.1',
      port,
      method,
      headers,
      path: url.startsWith(prefix) ? url.slice(prefix.length) : '/outside',
    });
  const proxy = createHttpServer((incoming, reply) => {
    incoming
      .pipe(forward(incoming))
      .on('response', (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)))
      .on('error', () => reply.destroy());
  });
  proxy.on('upgrade', (incoming, near) => {
    if (!sockets) return void near.destroy();
    const upgraded = ({ headers }, far, head) => {
      near.write(
        ['HTTP/1.1 101 Switching Protocols', ...Object.entries(headers).map((pair) => pair.join(': ')), '\r\n'].join(
          '\r\n',
        ),
      );
      near.write(head);
      pipeline(near, far, near, () => {});
    };
    forward(incoming)
      .on('upgrade', upgraded)
      .on('error', () => near.destroy())
      .end();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}${prefix}`;
}
