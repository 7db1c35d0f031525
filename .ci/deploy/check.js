// Checks the Dockerfile and examples/deploy as far as that can be done with no container engine.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { parse } from 'yaml';
import { freePort } from '../../test/support/free-port.js';
import { startCaddy } from './caddy.js';
import { build, contextOf, USER } from './image.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const EXAMPLES = join(ROOT, 'examples/deploy');
/** Caddy reaches the server from this address. Each visitor has another one on loopback. */
const PROXY = '127.0.0.1';
const HUNG_MS = 60_000;

const work = mkdtempSync(join(tmpdir(), 'throwdown-deploy-'));
chownSync(work, USER.uid, USER.gid);
const finished = new AbortController();
try {
  await checkCompose();
  await checkSecretsStayOut();
  const image = await build(join(ROOT, 'Dockerfile'), await contextOf(ROOT, join(work, 'context')), work);
  await checkContents(image);
  await checkServing(image);
  console.log("The Compose files are valid, the Dockerfile's commands work, and a match is played through Caddy.");
} finally {
  finished.abort();
  await execa('chmod', ['-R', 'u+w', work]);
  await execa('rm', ['-rf', work]);
}

async function checkCompose() {
  /** What Compose makes of the examples, beside a .env with these lines. */
  async function config(...lines) {
    const cwd = mkdtempSync(join(work, 'compose-'));
    cpSync(EXAMPLES, cwd, { recursive: true });
    writeFileSync(join(cwd, '.env'), lines.join('\n'));
    const options = { cwd, env: { PATH: process.env.PATH, HOME: work }, extendEnv: false };
    return parse((await execa('docker-compose', ['config'], options)).stdout).services;
  }
  const site = 'SITE=games.example';
  const withPostgres = 'COMPOSE_FILE=compose.yaml:compose.postgres.yaml';
  const [onSqlite, onPostgres] = await Promise.all([
    config(site),
    config(site, withPostgres, 'POSTGRES_PASSWORD=chosen'),
    assert.rejects(config(), /Put your host name/),
    assert.rejects(config(site, withPostgres), /Put POSTGRES_PASSWORD/),
  ]);
  for (const services of [onSqlite, onPostgres]) {
    const published = Object.keys(services).filter((name) => services[name].ports);
    assert.deepEqual(published, ['caddy']);
    assert.equal(services.throwdown.environment.RPS_TRUST_PROXY, services.caddy.networks.default.ipv4_address);
  }
  assert.equal(onPostgres.throwdown.environment.RPS_DB, 'postgres://throwdown:chosen@postgres/throwdown');
}

async function checkSecretsStayOut() {
  const clone = join(work, 'used-clone');
  for (const folder of ['src', 'examples/deploy']) mkdirSync(join(clone, folder), { recursive: true });
  cpSync(join(ROOT, '.dockerignore'), join(clone, '.dockerignore'));
  const secrets = ['.env', 'key.pem', 'throwdown.db', 'examples/deploy/.env', 'src/.env', 'src/a.db', 'src/a.db-wal'];
  for (const file of ['src/code.ts', ...secrets]) writeFileSync(join(clone, file), '');
  const context = await contextOf(clone, join(work, 'used-context'));
  assert.deepEqual(readdirSync(context, { recursive: true }), ['.dockerignore', 'src', 'src/code.ts']);
}

async function checkContents(image) {
  assert.equal(image.declared.USER, '1000:1000');
  assert.equal(image.declared.VOLUME, image.workdir);
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
  const tools = Object.keys(devDependencies).filter((name) => existsSync(image.path(`/app/node_modules/${name}`)));
  assert.deepEqual(tools, []);

  const env = { DATABASE_URL: 'postgres://127.0.0.1:1/unused', PORT: '0', RPS_HOST: '127.0.0.1' };
  await assert.rejects(image.start(JSON.parse(image.declared.CMD), { env, timeout: HUNG_MS }), /DATABASE_URL is set/);
  assert.deepEqual(readdirSync(image.path('/data')), []);
}

async function checkServing(image) {
  const port = await freePort();
  // The image listens on every interface, which a check has no need to do.
  assert.equal(image.env.RPS_HOST, '0.0.0.0');
  const env = { PORT: `${port}`, RPS_PORT: 'tcp://127.0.0.1:1', RPS_HOST: '127.0.0.1', RPS_TRUST_PROXY: PROXY };
  const healthCheck = JSON.parse(image.declared.HEALTHCHECK.split(' CMD ')[1]);
  const health = async () => (await image.start(healthCheck, { env, reject: false })).exitCode;
  const server = image.start(JSON.parse(image.declared.CMD), { env, cancelSignal: finished.signal });
  await Promise.race([once(server.stdout, 'data'), server]);
  assert.equal(await health(), 0);

  const direct = `http://127.0.0.1:${port}`;
  assert.match(await (await fetch(direct)).text(), /<title>/);
  const caddy = await startCaddy(join(EXAMPLES, 'Caddyfile'), port, work, finished.signal);
  const trusting = { env: { NODE_EXTRA_CA_CERTS: caddy.authority }, timeout: HUNG_MS };
  await execa('node', [join(ROOT, '.ci/deploy/play.js'), caddy.url], trusting);
  await checkForwarding(caddy, direct);
  await image.start(['rps', 'backup', 'monday.db']);

  server.kill('SIGTERM');
  assert.equal((await server).exitCode, 0);
  assert.ok(existsSync(image.path('/data/throwdown.db')));
  assert.equal(await health(), 1);
}

/** An address's limit on sign-ups shows whom the server takes a request to be from. */
async function checkForwarding(caddy, direct) {
  const ca = readFileSync(caddy.authority);
  async function signUp(url, localAddress, claimed) {
    const options = { method: 'POST', localAddress, family: 4, ca, headers: { 'x-forwarded-for': claimed } };
    const request = (url === direct ? http : https).request(`${url}/v1/players`, options).end('{"name":"visitor"}');
    const [response] = await once(request, 'response');
    await once(response.resume(), 'end');
    return response.statusCode;
  }
  async function isLimited(url, from, claimed) {
    const statuses = await Promise.all(Array.from({ length: 25 }, () => signUp(url, from, claimed)));
    for (const status of statuses) assert.ok(status === 201 || status === 429, `A sign-up got ${status}.`);
    return statuses.includes(429);
  }

  const [greedy, other] = ['127.0.0.2', '127.0.0.3'];
  // This comes to 750 sign-ups, of which an address is allowed 600. No claimed address is used more than 25 times.
  let wasLimited = false;
  for (let turn = 0; turn < 30; turn++) wasLimited = await isLimited(caddy.url, greedy, `203.0.113.${turn}`);
  assert.ok(wasLimited, 'A forged address got a visitor past the limit.');
  assert.ok(!(await isLimited(caddy.url, other, greedy)), "A visitor was held to another's limit.");
  assert.ok(!(await isLimited(direct, other, greedy)), 'The server believed someone other than its proxy.');
}
