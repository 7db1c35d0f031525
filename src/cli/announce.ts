// Tells whoever started a server how other machines can open its page.
import { networkInterfaces } from 'node:os';
import { pino } from 'pino';
import { renderUnicodeCompact } from 'uqr';
import { type Address, addressesOf } from './network.ts';

const NO_NETWORK =
  "This machine seems to be on no network that others can reach. Join the room's Wi-Fi or a phone's hotspot, and start the server again.";

/** Colours 16 and 231 are pure black and white, which a terminal's theme does not change as it does the first 16. */
const BLACK_ON_WHITE = '\u001b[38;5;16;48;5;231m';
const PLAIN = '\u001b[0m';
/** The margin that the QR standard asks for, in squares. */
const QUIET_ZONE = 4;

export function announceAddresses(serverUrl: string): void {
  const addresses = addressesOf(serverUrl, interfaces());
  if (process.stderr.isTTY) process.stderr.write(announcement(addresses));
  else logAddresses(addresses);
}

/** Some sandboxes refuse to list the interfaces, which is no reason to stop serving. */
function interfaces(): ReturnType<typeof networkInterfaces> {
  try {
    return networkInterfaces();
  } catch {
    return {};
  }
}

/** Anywhere but on a terminal, a program may be reading standard error, and expects each line to be JSON. */
function logAddresses(addresses: Address[]): void {
  const log = pino(process.stderr);
  const urls = addresses.map(({ url }) => url);
  if (urls.length === 0) log.warn({ urls }, NO_NETWORK);
  else log.info({ urls }, 'other machines can open the page');
}

export function announcement([likeliest, ...others]: Address[]): string {
  if (!likeliest) return `${NO_NETWORK}\n`;
  const listed = ({ url, network }: Address) => `  ${url}  (${network})`;
  const lines = [
    '',
    ...qrCode(likeliest.url),
    '',
    'Other machines on this network can open the page at:',
    listed(likeliest),
    ...(others.length > 0 ? ['If that does not work, try:', ...others.map(listed)] : []),
    'Use that address on this machine too, so that your invites lead to it.',
  ];
  return `${lines.join('\n')}\n`;
}

/** It brings its own colours, since in a terminal's it would be a negative on either a dark or a light one. */
function qrCode(url: string): string[] {
  // The library draws the light squares unless it is told to invert them.
  const rows = renderUnicodeCompact(url, { border: QUIET_ZONE, invert: true }).split('\n');
  return rows.map((row) => `  ${BLACK_ON_WHITE}${row}${PLAIN}`);
}
