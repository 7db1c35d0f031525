import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { doze } from './doze.ts';

test('a doze begins only once a crowd of new connections has been let in', async () => {
  const accepted = [];
  const server = createServer((socket) => accepted.push(socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const crowd = Array.from({ length: 20 }, () => connect(server.address().port, '127.0.0.1'));
  const acceptedByThen = [];
  const wait = vi.spyOn(Atomics, 'wait').mockImplementation(() => acceptedByThen.push(accepted.length));
  onTestFinished(() => {
    wait.mockRestore();
    for (const socket of [...crowd, ...accepted]) socket.destroy();
    server.close();
  });
  await once(server, 'connection');
  await doze(60_000);
  expect(acceptedByThen).toEqual([20]);
});
