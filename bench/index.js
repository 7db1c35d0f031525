import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';

const SUITES = {
  whole: './cost/whole.js',
  human: './cost/whole.js',
  nodes: './cost/nodes.js',
  features: './cost/features.js',
  room: './room/index.js',
  cost: './cost/index.js',
  idle: './cost/index.js',
  growth: './cost/index.js',
  size: './size.js',
  stalls: './stalls/index.js',
  own: './stalls/own-rules.js',
  engine: './engine.js',
  champion: './champion.js',
};
const named = process.argv.slice(2);
const chosen = named.length > 0 ? named : Object.keys(SUITES);
if (chosen.some((name) => !SUITES[name])) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);

if (chosen.some((name) => !['engine', 'champion'].includes(name)) && !process.env.PG_CLUSTER_CONF_ROOT) {
  const { error, status } = spawnSync('pg_virtualenv', ['-t', '-o', 'fsync=on', ...process.argv], { stdio: 'inherit' });
  if (!error) process.exit(status);
  console.log('Leaving out PostgreSQL, because pg_virtualenv was not found.');
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) await (await import(SUITES[name]))[name]();
process.exit(0);
