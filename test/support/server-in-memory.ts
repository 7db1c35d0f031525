// The real server behind the network in memory. It has no port, and runs on the same fake clock as its clients.
import { duplexPair } from 'node:stream';
import { vi } from 'vitest';
import WebSocket from 'ws';
import { Backend } from '../../src/backend/backend.ts';
import { Admin, Client } from '../../src/client/index.ts';
import { keyCheck } from '../../src/server/access.ts';
import { buildApp } from '../../src/server/app.ts';
import { LIMITS, Limiter } from '../../src/server/limits.ts';
import { elapsed, networkTo, pass, SERVER_URL } from './network.ts';

const ADMIN_KEY = 'k'.repeat(32);
/** The time that passes for each turn of the event loop. */
const STEP_MS = 5;
/** A test that is still waiting after this long by the fake clock has hung. */
const LONGEST_TEST_MS = 120_000;

/**
 * Makes a test's function. While `story` runs, the clock moves by itself, so it can simply await what it expects. The
 * clock goes by turns of the event loop, so a busy machine changes nothing.
 */
export function onRealServer(story) {
  return async () => {
    const { network, app, backend, jump } = await start();
    const player = async () => {
      const client = new Client(SERVER_URL);
      return Object.assign(client, { id: (await client.signUp('someone')).id });
    };
    try {
      await whileTimePasses(story({ network, player, jump, admin: new Admin(SERVER_URL, ADMIN_KEY) }));
    } finally {
      network.goDown();
      backend.upkeep.stopServing();
      await whileTimePasses(app.close().then(() => backend.close()));
    }
  };
}

/** Resolves once a session or a live match passes a test. */
export function once(connected, test) {
  return new Promise((resolve) => {
    const check = () => test(connected) && resolve();
    connected.subscribe(check);
    check();
  });
}

async function whileTimePasses(promise) {
  let isOver = false;
  promise.catch(() => {}).then(() => (isOver = true));
  const giveUpAt = elapsed() + LONGEST_TEST_MS;
  while (!isOver) {
    if (elapsed() > giveUpAt) throw new Error('What the test waits for has not happened.');
    await pass(STEP_MS);
  }
  await promise;
}

async function start() {
  const network = networkTo({ answer: (request) => answer(app, request), accept: (socket) => accept(app, socket) });
  // The readings are all below zero, so that a module which keeps one cannot find it in the future in a later test.
  vi.spyOn(performance, 'now').mockImplementation(() => elapsed() - 1e9);
  let jumpedMs = 0;
  const options = { rules: [], matchLimit: LIMITS.unfinishedMatches, now: () => Date.now() + jumpedMs, elapsed };
  const backend = await Backend.open(':memory:', options, () => {});
  const limiter = new Limiter(LIMITS, backend.now);
  const { app, services } = await buildApp(
    { backend, limiter, isSignUpOpen: true, takesOwnRules: true, isAdminKey: keyCheck(ADMIN_KEY) },
    {},
  );
  await app.ready();
  backend.upkeep.start(services.explain);
  /** Moves the server's clock alone. */
  const jump = (seconds) => {
    jumpedMs += seconds * 1000;
  };
  return { network, app, backend, jump };
}

async function answer(app, { method, url, headers, body }) {
  const reply = await app.inject({ method, url: url.pathname + url.search, headers, body });
  return new Response(reply.body || null, { status: reply.statusCode, headers: reply.headers });
}

/** Joins the client's socket to a real one, which reaches the server through a pair of streams. */
function accept(app, socket) {
  const [near, far] = duplexPair();
  near.on('close', () => far.destroy());
  far.on('close', () => near.destroy());
  app.server.emit('connection', Object.assign(far, { remoteAddress: '127.0.0.1' }));
  const real = new WebSocket(socket.url, { createConnection: () => near });
  real.on('open', () => socket.open());
  real.on('message', (data) => socket.deliver(JSON.parse(data)));
  real.on('close', () => socket.drop());
  real.on('error', () => socket.drop());
  socket.onFrame = (frame) => real.send(JSON.stringify(frame));
  socket.onClose = () => real.terminate();
}
