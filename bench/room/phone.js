// One guest's phone. The load generator plays 255 of them, so a phone reads only the few fields that it needs of a view.
import { once } from 'node:events';
import { request } from 'undici';
import WebSocket from 'ws';

/** A view's seats come between its first and its last so many bytes, which hold all that a phone reads. */
const HEAD_BYTES = 400;
const ROUND_FIELD = '"reservedFor":null,"round":';

function glanceAt(bytes) {
  const head = bytes.toString('utf8', 0, HEAD_BYTES);
  if (head.startsWith('{"type":"error"')) throw new Error(head);
  const [, request] = head.match(/^\{"type":"match","id":(\d+)/) ?? [];
  const [, id, status] = head.match(/"match":\{"id":"([\w-]+)".*?"status":"(\w+)"/) ?? [];
  const roundAt = bytes.lastIndexOf(ROUND_FIELD) + ROUND_FIELD.length;
  const round = Number.parseInt(bytes.toString('utf8', roundAt, roundAt + 4), 10);
  return { request: Number(request), isWelcome: head.startsWith('{"type":"welcome"'), id, status, round };
}

export class Phone {
  /** The bytes of every frame and body that it has been sent. */
  bytes = 0;
  id = '';
  token = '';
  #requests = 0;
  #waits = new Set();
  #socket;

  constructor(url) {
    this.url = url;
  }

  /** It is given each frame that holds a view. */
  onView(_bytes) {}

  async call(method, path, body) {
    const headers = { 'accept-encoding': 'gzip', ...(this.token && { authorization: `Bearer ${this.token}` }) };
    const response = await request(this.url + path, { method, headers, body: body && JSON.stringify(body) });
    const bytes = Buffer.from(await response.body.arrayBuffer());
    if (response.statusCode >= 300) throw new Error(`${path}: ${bytes}`);
    this.bytes += bytes.length;
    return bytes;
  }

  async signUp(name) {
    const { id, token } = JSON.parse(String(await this.call('POST', '/v1/players', { name })));
    Object.assign(this, { id, token });
  }

  async connect() {
    this.#socket = new WebSocket(`${this.url.replace('http', 'ws')}/v1/socket`, { skipUTF8Validation: true });
    this.#socket.on('message', (bytes) => this.#receive(bytes));
    await once(this.#socket, 'open');
    this.#socket.send(JSON.stringify({ type: 'hello', token: this.token }));
    await this.until(({ isWelcome }) => isWelcome);
  }

  disconnect() {
    this.#socket.terminate();
  }

  /** Resolves with the next frame that passes the test. */
  until(test) {
    return new Promise((resolve) => this.#waits.add({ test, resolve }));
  }

  ask(frame) {
    const id = ++this.#requests;
    this.#socket.send(JSON.stringify({ ...frame, id }));
    return this.until(({ request }) => request === id);
  }

  #receive(bytes) {
    this.bytes += bytes.length;
    const frame = glanceAt(bytes);
    if (frame.id) this.onView(bytes);
    for (const wait of this.#waits) {
      if (!wait.test(frame)) continue;
      this.#waits.delete(wait);
      wait.resolve(frame);
    }
  }
}
