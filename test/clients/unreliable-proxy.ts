import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import WebSocket, { WebSocketServer } from 'ws';

/** The ways in which an HTTP answer is lost: wholly, short of its length, short with no length given, and to an error page. */
const CUTS = [
  (reply) => reply.destroy(),
  (reply, text) =>
    reply.writeHead(200, { 'content-length': text.length }).write(text.slice(0, 9), () => reply.destroy()),
  (reply, text) => reply.writeHead(200).end(text.slice(0, -1)),
  (reply) => reply.writeHead(502).end('<h1>Bad Gateway</h1>'),
];

/**
 * Stands before `url`, and cuts the connection in place of every fourth answer, when the server has already acted.
 * It forges the commitments of any match with a clock of 777 seconds. `onAnswer` is told how many there have been.
 */
export async function unreliableProxy({ onTestFinished }, url, onAnswer = (_count) => {}) {
  const tally = { answers: 0, cuts: 0 };
  function isCut() {
    onAnswer(++tally.answers);
    return tally.answers % 4 === 0 && ++tally.cuts > 0;
  }
  const forge = (text) => {
    const forged = (key, value) => (key === 'commitment' && value ? '0'.repeat(64) : value);
    const revive = (_, value) => (value?.moveSeconds === 777 ? JSON.parse(JSON.stringify(value, forged)) : value);
    return JSON.stringify(JSON.parse(text, revive));
  };

  const proxy = createServer(async (request, reply) => {
    const { method, headers } = request;
    const body = method === 'GET' ? undefined : await buffer(request);
    const options = { method, body, headers: headers.authorization ? { authorization: headers.authorization } : {} };
    try {
      const answer = await fetch(url + request.url, options);
      const text = forge(await answer.text());
      if (isCut()) CUTS[tally.cuts % CUTS.length](reply, text);
      else reply.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(text);
    } catch {
      reply.writeHead(502).end('<h1>Bad Gateway</h1>');
    }
  });

  new WebSocketServer({ server: proxy }).on('connection', (near, request) => {
    const far = new WebSocket(url.replace('http', 'ws') + request.url);
    const cut = () => [near, far].map((end) => end.terminate());
    const opened = new Promise((resolve) => far.on('open', resolve));
    near.on('error', cut).on('close', cut);
    far.on('error', cut).on('close', (code) => (code === 1006 ? cut() : near.close()));
    near.on('message', (data) => opened.then(() => far.send(String(data))));
    far.on('message', (data) => (JSON.parse(data).id !== undefined && isCut() ? cut() : near.send(forge(data))));
  });

  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}`, tally };
}
