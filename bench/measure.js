import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const RPS = here('../dist/cli/main.js');

export const scratch = mkdtempSync(join(tmpdir(), 'throwdown-bench-'));
const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor(q * (values.length - 1))];
export const median = (values) => quantile(values, 0.5);
export const times = (length, task) => Promise.all(Array.from({ length }, (_, at) => task(at)));

export async function inTurn(length, task) {
  const results = [];
  for (let at = 0; at < length; at++) results.push(await task(at));
  return results;
}

export async function seconds(task) {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

/** Starts a server in its own process, and waits for it to print its URL. */
export async function launch(args, more = {}) {
  const env = { ...process.env, NODE_ENV: 'production', ...more };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  children.add(child);
  const stop = () => child.kill('SIGTERM') && once(child, 'exit');
  for await (const url of createInterface({ input: child.stdout })) {
    if (url.startsWith('http://')) return { url, pid: child.pid, stop };
  }
  throw new Error(`${args.join(' ')} did not start`);
}

export const serve = (db, options = ['--no-rate-limit'], env = {}, rps = RPS) =>
  launch([rps, 'serve', '--port', '0', '--db', db, '--log-level', 'warn', ...options], env);

function stat(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /, '')
      .split(' ')
      .map(Number);
  } catch {
    return [];
  }
}

/** User and system time of these processes and their children, living or dead, in microseconds. */
export function cpu(pids) {
  const family = readdirSync('/proc').filter((pid) => pids.includes(Number(pid)) || pids.includes(stat(pid)[1]));
  return 10_000 * family.flatMap((pid) => stat(pid).slice(11, 15)).reduce((sum, ticks) => sum + ticks, 0);
}

/** Resident memory in KiB, or with `VmHWM` its peak. */
export const memory = (pid, field = 'VmRSS') =>
  Number.parseInt(readFileSync(`/proc/${pid}/status`, 'utf8').split(`${field}:`)[1], 10);

export function report(title, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(
    [`\n### ${title}\n`, line(rows[0]), line(rows[0].map(() => '---')), ...rows.slice(1).map(line)].join('\n'),
  );
}
