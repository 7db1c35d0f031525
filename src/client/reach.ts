// Whether a link can be of use to another device. The page and the terminal both ask. It is not part of the package's exports.

/** These are spelt as `URL` spells them, which turns `127.1` into `127.0.0.1`, for example. */
const OWN_HOSTS = [
  /^(.+\.)?localhost\.?$/,
  /^127(\.\d+){3}$/,
  /^0\.0\.0\.0$/,
  /^\[::1?\]$/,
  // This is 127.0.0.0/8 in the form of IPv6.
  /^\[::ffff:7f\w\w:\w+\]$/,
];

/** Whether the address leads each device that opens it back to that device itself. */
export const isOnlyThisMachine = ({ hostname }: URL): boolean => OWN_HOSTS.some((host) => host.test(hostname));
