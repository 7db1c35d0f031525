// Relays to a port on this machine, 10 ms later each way.
import { connect, createServer } from 'node:net';

const server = createServer({ noDelay: true }, (near) => {
  const far = connect({ host: '127.0.0.1', port: Number(process.argv[2]), noDelay: true });
  for (const [from, to] of [
    [near, far],
    [far, near],
  ]) {
    from.on('data', (data) => setTimeout(() => to.write(data), 10));
    from.on('error', () => {}).on('close', () => setTimeout(() => to.destroy(), 10));
  }
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${Object(server.address()).port}`));
