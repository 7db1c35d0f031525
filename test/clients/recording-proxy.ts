import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import WebSocket, { WebSocketServer } from 'ws';

/**
 * Stands before `url`, and records the client's frames and GET requests, each with the token that it was sent under.
 * A test may set `intercept(request, reply)`, which returns a true value if it has dealt with a request itself.
 */
export async function recordingProxy(url) {
  const links = new Set();
  let isDown = false;

  const server = createServer(async (request, reply) => {
    const { authorization } = request.headers;
    proxy.requests.push({ path: request.url, token: authorization?.replace('Bearer ', '') });
    if (proxy.intercept?.(request, reply)) return;
    try {
      const answer = await fetch(url + request.url, { headers: authorization ? { authorization } : {} });
      const text = await answer.text();
      reply.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(text);
    } catch {
      reply.destroy();
    }
  });

  new WebSocketServer({ server, verifyClient: () => !isDown }).on('connection', (near, request) => {
    const far = new WebSocket(url.replace('http', 'ws') + request.url);
    const opened = new Promise((resolve) => far.on('open', resolve));
    const link = { near, isSilent: false, token: undefined, cut: () => [near, far].map((end) => end.terminate()) };
    links.add(link);
    near.on('error', link.cut).on('close', link.cut);
    far.on('error', link.cut).on('close', () => near.close());
    near.on('message', (data) => {
      const frame = JSON.parse(data);
      link.token ??= frame.token;
      proxy.frames.push({ ...frame, token: link.token });
      if (!link.isSilent) opened.then(() => far.send(String(data)));
    });
    far.on('message', (data) => link.isSilent || near.send(String(data)));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    frames: [],
    requests: [],
    intercept: undefined,
    framesOf: (type) => proxy.frames.filter((frame) => frame.type === type),
    /** Sends the client a frame as if it came from the server. */
    push(frame) {
      for (const { near } of links) near.send(JSON.stringify(frame));
    },
    /** The sockets that are open carry nothing more, and are not closed. */
    fallSilent() {
      for (const link of links) link.isSilent = true;
    },
    /** Cuts every socket, and refuses new ones until `meanwhile` has been done. */
    async drop(meanwhile = async () => {}) {
      isDown = true;
      for (const link of links) link.cut();
      const result = await meanwhile();
      isDown = false;
      return result;
    },
  };
  onTestFinished(() => {
    for (const link of links) link.cut();
    server.close().closeAllConnections();
  });
  return proxy;
}
