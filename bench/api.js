import { once } from 'node:events';
import { request } from 'undici';
import WebSocket from 'ws';
import { times } from './measure.js';

/** Calls the API with less overhead than `fetch`. `from` is the address that a trusted proxy would pass on. */
export async function call(url, method, token, body, from) {
  const headers = {
    'content-type': 'application/json',
    ...(token && { authorization: `Bearer ${token}` }),
    ...(from && { 'x-forwarded-for': from }),
  };
  const response = await request(url, { method, headers, body: body && JSON.stringify(body) });
  const isJson = response.headers['content-type']?.includes('json');
  const answer = await (isJson ? response.body.json() : response.body.text());
  if (response.statusCode >= 300) throw new Error(answer.code);
  return answer;
}

/** An address for each hundred callers, from a range that is kept for benchmarks. It is only ever a header. */
export const addressOf = (at) => `198.18.0.${Math.floor(at / 100)}`;

export const signUp = (url, count) =>
  times(count, async (at) => (await call(`${url}/v1/players`, 'POST', null, { name: 'bench' }, addressOf(at))).token);

/** Starts a match by invite. */
export async function pair(url, tokens, settings) {
  const [host, guest] = tokens;
  const { you } = await call(`${url}/v1/matches`, 'POST', host, settings);
  return call(`${url}/v1/matches/join`, 'POST', guest, { invite: you.invite });
}

export async function socket(url, onFrame, from) {
  const ws = new WebSocket(url.replace('http', 'ws'), { headers: from ? { 'x-forwarded-for': from } : {} });
  ws.on('message', (data) => onFrame(JSON.parse(String(data))));
  await once(ws, 'open');
  return { send: (frame) => ws.send(JSON.stringify(frame)), close: () => ws.terminate() };
}
