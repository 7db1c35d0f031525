// Runs the example's Caddyfile on loopback, with a certificate of Caddy's own making, so that no other host is asked.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { connect } from 'node:tls';
import { execa } from 'execa';
import { freePort } from '../../test/support/free-port.js';

const HUNG_MS = 120_000;

/** Resolves once Caddy has its certificate. `authority` is the file by which a client can trust that. */
export async function startCaddy(caddyfile, serverPort, folder, cancelSignal) {
  const port = await freePort();
  const localOptions = [
    'admin off',
    'local_certs',
    'skip_install_trust',
    'auto_https disable_redirects',
    'default_bind 127.0.0.1',
  ];
  const config = readFileSync(caddyfile, 'utf8')
    .replace('admin off', localOptions.join('\n'))
    .replace('throwdown:3000', `127.0.0.1:${serverPort}`);
  writeFileSync(join(folder, 'Caddyfile'), config);

  const env = { SITE: `localhost:${port}`, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = execa('caddy', ['run'], { cwd: folder, env, cancelSignal, timeout: HUNG_MS });
  const authority = join(folder, 'caddy/pki/authorities/local/root.crt');
  // It listens a moment before it has its certificate. If it stops instead, the race throws what it printed.
  while (!(await shakesHands(port, authority))) await Promise.race([setTimeout(100), caddy]);
  return { url: `https://localhost:${port}`, authority };
}

async function shakesHands(port, authority) {
  try {
    const socket = connect({ host: '127.0.0.1', port, servername: 'localhost', ca: readFileSync(authority) });
    await once(socket, 'secureConnect');
    socket.destroy();
    return true;
  } catch {
    return false;
  }
}
