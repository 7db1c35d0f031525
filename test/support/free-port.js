import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A loopback port for a program that has to be told one. For about a minute, Linux gives it to nobody who asks for any
 * free port, as servers in other tests do all the time. That is because a connection that was closed from this end
 * lingers on it, which does not keep a server from asking for the port by its number.
 */
export async function freePort() {
  const probe = createServer((accepted) => accepted.end()).listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(connect(port, '127.0.0.1').resume(), 'close');
  await once(probe.close(), 'close');
  return port;
}
