import { createHash, randomInt } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { type Client, hasCode } from '../../client/index.ts';
import { printable } from '../../core/names.ts';

/** Makes `client` the player that this user was on its server before, or a new one. Returns the player's name. */
export async function identify(client: Client, name: string | undefined): Promise<string> {
  const server = client.url.href;
  // One file for each server, so that games on two servers never overwrite each other's token.
  const file = join(
    envPaths('throwdown', { suffix: '' }).config,
    `${createHash('sha256').update(server).digest('hex').slice(0, 16)}.json`,
  );
  client.token = await readFile(file, 'utf8')
    .then((text) => JSON.parse(text).token)
    .catch((error) => {
      if (error.code !== 'ENOENT') throw new Error(`Cannot read ${file}; remove it to start as a new player.`);
    });
  if (client.token) {
    try {
      const known = await client.me();
      return name === undefined || name === known.name ? known.name : await renamed(client, known.name, name);
    } catch (error) {
      if (!hasCode(error, 'unauthorized')) throw error;
      console.error('The server no longer knows you, so you start as a new player.');
    }
  }
  const player = await client.signUp(name ?? `guest-${randomInt(1000, 10_000)}`);
  const partial = `${file}.${process.pid}`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(partial, `${JSON.stringify({ server, token: player.token })}\n`, { mode: 0o600 });
  await rename(partial, file);
  return player.name;
}

async function renamed(client: Client, from: string, to: string): Promise<string> {
  try {
    const { name } = await client.rename(to);
    if (name !== from) console.error(printable(`Your name was ${from}, and is now ${name}.`));
    return name;
  } catch (error) {
    if (!hasCode(error, 'forbidden')) throw error;
    console.error("Your name stays as it is: it belongs to a studio's account.");
    return from;
  }
}
