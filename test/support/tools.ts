import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { MEMORY_FOLDER } from './memory-folder.ts';

const which = async (name) => (await execa('sh', ['-c', `command -v ${name}`], { reject: false })).stdout || null;

/** The folder in which Debian keeps the newest PostgreSQL's `initdb` and `pg_ctl`. */
function findPostgresPrograms() {
  const root = '/usr/lib/postgresql';
  const folders = existsSync(root) ? readdirSync(root).map((version) => `${root}/${version}/bin`) : [];
  return folders.findLast((folder) => existsSync(`${folder}/initdb`)) ?? null;
}

/** Starts a throwaway PostgreSQL, which lives until its input is closed. */
export async function startPostgres() {
  if (process.env.TEST_POSTGRES_URL) return { url: process.env.TEST_POSTGRES_URL, async stop() {} };
  if (!(await which('pg_virtualenv'))) return null;
  const script = 'echo "postgres://$PGUSER:$PGPASSWORD@127.0.0.1:$PGPORT/postgres"; cat';
  // No test cuts the power, and each makes many connections and tables, so whatever would slow those is left out.
  const settings = [
    'max_connections=300',
    'fsync=off',
    'autovacuum=off',
    'jit=off',
    'full_page_writes=off',
    'password_encryption=md5',
  ];
  const args = ['-t', '-i', '--auth-host=md5', ...settings.flatMap((setting) => ['-o', setting]), 'sh', '-c', script];
  const child = execa('pg_virtualenv', args, { reject: false, stdin: 'pipe', env: { TMPDIR: MEMORY_FOLDER } });
  const stop = async () => {
    child.stdin.end();
    await child;
  };
  const lines = createInterface({ input: child.stdout });
  const url = await new Promise((resolve) => {
    lines.on('line', (line) => line.startsWith('postgres://') && resolve(line));
    // Debian's client package brings pg_virtualenv too, but no server for it to start.
    once(lines, 'close').then(() => resolve(null));
  });
  return url && { url, stop };
}

/** Finds the programs that some tests need, and says which tests are skipped for want of them. */
export default async function ({ provide }) {
  const postgres = await startPostgres();
  const tools = {
    postgres: postgres?.url ?? null,
    postgresPrograms: findPostgresPrograms(),
    // The headless shell is the same browser without its windows, and takes a fifth less CPU.
    chromium:
      (await which('chromium-headless-shell')) ?? (await which('chromium')) ?? (await which('chromium-browser')),
    firefox: await which('firefox-esr'),
    python3: await which('python3'),
    curl: await which('curl'),
    pgbouncer: (await which('pgbouncer')) ?? (await which('/usr/sbin/pgbouncer')),
    promtool: await which('promtool'),
    mono: (await which('mcs')) && (await which('mono')),
    openssl: await which('openssl'),
    // Other systems' takes other options.
    script: /util-linux/.test((await execa('script', ['--version'], { reject: false })).stdout ?? ''),
  };
  provide('tools', tools);
  const missing = Object.keys(tools).filter((name) => !tools[name]);
  if (missing.length > 0 && process.env.NO_SKIPS) {
    await postgres?.stop();
    throw new Error(`NO_SKIPS is set, but these are missing: ${missing.join(', ')}`);
  }
  return async () => {
    await postgres?.stop();
    for (const name of missing) console.log(`Skipped the tests that need ${name}, which was not found.`);
  };
}
