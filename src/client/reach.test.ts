import { expect, test } from 'vitest';
import { isOnlyThisMachine } from './reach.ts';

const isOwn = (host) => isOnlyThisMachine(new URL(`http://${host}:3000/`));

test('every spelling of this machine is known', () => {
  const names = ['localhost', 'LOCALHOST.', 'rps.localhost'];
  const numbers = ['127.0.0.1', '127.8.9.10', '127.1', '0.0.0.0', '[::1]', '[0:0::1]', '[::]', '[::ffff:127.0.0.1]'];
  expect([...names, ...numbers].filter((host) => !isOwn(host))).toEqual([]);
});

test('an address that only looks like one is not taken for it', () => {
  const names = ['notlocalhost', 'localhost.example', '127.0.0.1.example', 'laptop.local'];
  const numbers = ['192.168.1.20', '10.0.0.0', '10.127.0.1', '[fd00::1]', '[::ffff:7.240.0.1]'];
  expect([...names, ...numbers].filter(isOwn)).toEqual([]);
});
