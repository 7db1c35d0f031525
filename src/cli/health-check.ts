// The container's health check, since the image has no curl. It finds the server by the variables that the server read.
import { isEveryInterface, urlOf } from './network.ts';
import { DEFAULT_PORT, portVariable } from './port.ts';

const { RPS_HOST } = process.env;
const host = !RPS_HOST || isEveryInterface(RPS_HOST) ? '127.0.0.1' : RPS_HOST;
const port = process.env[portVariable()] || DEFAULT_PORT;
const url = `${urlOf(host, port)}/livez`;

const response = await fetch(url).catch(() => undefined);
console.log(`${url}: ${response?.status ?? 'no answer'}`);
process.exit(response?.ok ? 0 : 1);
