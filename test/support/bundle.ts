// The tests start `rps` hundreds of times, and Node spends much of each start finding and reading modules. So most of
// them run a copy of the build whose modules have been joined into a few files.
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** These look for files or optional packages of their own, so they are loaded from where they are installed. */
const LEFT_OUT = ['@fastify/swagger-ui', 'libsql', 'pg', 'pino', 'tinypool', 'ws'];

/** A module finds the page, and the code for other threads and processes, beside its own place in dist/. */
const keepAddresses = {
  name: 'keep-addresses',
  transform: {
    filter: { code: 'import.meta.url' },
    handler: (code, path) => code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path).href)),
  },
};

export default async function () {
  await build({
    configFile: false,
    logLevel: 'error',
    root: ROOT,
    plugins: [keepAddresses],
    ssr: { noExternal: true, external: LEFT_OUT },
    build: { ssr: 'dist/cli/main.js', outDir: 'build/rps', copyPublicDir: false },
  });
}
