import { stripVTControlCharacters } from 'node:util';
import { encode } from 'uqr';
import { expect, test } from 'vitest';
import { announcement } from './announce.ts';
import { addressesOf, isEveryInterface } from './network.ts';
import { portVariable } from './port.ts';

function urls(serverUrl, machine) {
  const info = (address) => ({
    address,
    family: address.includes(':') ? 'IPv6' : 'IPv4',
    internal: address === '127.0.0.1' || address === '::1',
  });
  const interfaces = Object.entries(machine).map(([name, addresses]) => [name, addresses.map(info)]);
  return addressesOf(serverUrl, Object.fromEntries(interfaces)).map(({ url }) => url);
}

const LAPTOP = {
  lo: ['127.0.0.1', '::1'],
  docker0: ['172.17.0.1'],
  'br-0123456789ab': ['172.18.0.1'],
  tun0: ['10.8.0.2'],
  eth1: ['169.254.3.4'],
  eth0: ['10.0.0.5'],
  wlp3s0: ['fe80::1', 'fd00::7', '192.168.1.7'],
};

test('Wi-Fi comes first and a VPN last, and what no other machine can reach is left out', () => {
  expect(urls('http://0.0.0.0:3000', LAPTOP)).toEqual([
    'http://192.168.1.7:3000',
    'http://10.0.0.5:3000',
    'http://10.8.0.2:3000',
  ]);
});

test('a server that listens on IPv6 has those addresses too, after the local ones of IPv4', () => {
  expect(urls('http://[::]:80', LAPTOP)).toEqual([
    'http://192.168.1.7:80',
    'http://10.0.0.5:80',
    'http://[fd00::7]:80',
    'http://10.8.0.2:80',
  ]);
});

test("on Windows, a virtual switch is left out unless it may be the machine's own network", () => {
  const machine = { 'vEthernet (WSL)': ['172.20.0.1'], 'vEthernet (External)': ['192.168.1.7'] };
  expect(urls('http://0.0.0.0:3000', machine)).toEqual(['http://192.168.1.7:3000']);
});

test('only an address of zeros means every interface', () => {
  const hosts = ['0.0.0.0', '::', '::0', '127.0.0.1', '::1', 'localhost'];
  expect(hosts.filter(isEveryInterface)).toEqual(['0.0.0.0', '::', '::0']);
});

test('the QR code is of the first address, in black on white whatever the colours of the terminal', () => {
  const addresses = [
    { url: 'http://192.168.1.7:3000', network: 'wlan0' },
    { url: 'http://10.8.0.2:3000', network: 'tun0' },
  ];
  const text = announcement(addresses);
  const rows = text.split('\n').filter((line) => line.includes('\u001b[38;5;16;48;5;231m'));
  const squares = rows.flatMap((row) => {
    const cells = [...stripVTControlCharacters(row).slice(2)];
    return ['▀█', '▄█'].map((inked) => cells.map((cell) => inked.includes(cell)));
  });
  const { data, size } = encode(addresses[0].url, { border: 4 });
  expect(squares).toEqual([...data, Array(size).fill(false)]);
  expect(text).toMatch(/192\.168\.1\.7:3000 .*wlan0.*10\.8\.0\.2:3000 .*tun0/s);
});

test('a machine with no network is told to join one', () => {
  expect(announcement([])).toContain("Join the room's Wi-Fi");
});

test("RPS_PORT gives way to PORT if it is a Kubernetes Service's URL", () => {
  const values = ['80', 'eighty', 'tcp://10.0.0.11:80', undefined];
  expect(values.map((RPS_PORT) => portVariable({ RPS_PORT }))).toEqual(['RPS_PORT', 'RPS_PORT', 'PORT', 'PORT']);
});
