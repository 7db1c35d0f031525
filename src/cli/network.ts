// Which of this machine's addresses other machines can use.
import type { NetworkInterfaceInfo } from 'node:os';
import ipaddr from 'ipaddr.js';

export interface Address {
  url: string;
  /** The name of the network interface, such as `wlan0`. */
  network: string;
}

/** These lead only to containers and virtual machines on this machine. */
const WITHIN_MACHINE =
  /^(docker|br-[0-9a-f]{12}$|veth(?!ernet)|virbr|lx[cd]br|podman|cni|flannel|vboxnet|vmnet|VMware|VirtualBox|vEthernet \((WSL|Default Switch))/i;
/** Some other machine can reach a VPN or a Mac's bridge, but seldom a phone in the room. */
const INDIRECT = /^(u?tun|tap|wg|ppp|ipsec|tailscale|zt|ZeroTier|bridge)|VPN/i;
const WIRELESS = /^(wl|Wi-?Fi)/i;

export const isEveryInterface = (host: string): boolean =>
  ipaddr.isValid(host) &&
  ipaddr
    .parse(host)
    .toByteArray()
    .every((byte) => byte === 0);

export const urlOf = (host: string, port: string | number): string =>
  `http://${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Where a server that listens on every interface can be reached. The likeliest to work from a phone comes first. */
export function addressesOf(serverUrl: string, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): Address[] {
  const { hostname, port } = new URL(serverUrl);
  const listensOnIPv6 = hostname.startsWith('[');
  return Object.entries(interfaces)
    .filter(([network]) => !WITHIN_MACHINE.test(network))
    .flatMap(([network, addresses = []]) => addresses.map((address) => ({ ...address, network })))
    .filter(({ internal, address }) => !internal && rangeOf(address) !== 'linkLocal')
    .filter(({ family }) => family === 'IPv4' || listensOnIPv6)
    .sort((a, b) => doubtAbout(a) - doubtAbout(b))
    .map(({ address, network }) => ({ url: urlOf(address, port || 80), network }));
}

const rangeOf = (address: string) => ipaddr.parse(address).range();

function doubtAbout({ network, address, family }: NetworkInterfaceInfo & { network: string }): number {
  if (INDIRECT.test(network)) return 4;
  if (family === 'IPv6') return 3;
  if (WIRELESS.test(network)) return 0;
  return rangeOf(address) === 'private' ? 1 : 2;
}
