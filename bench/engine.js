import { execFile } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { here, inTurn, median, RPS, report, scratch, seconds } from './measure.js';

const node = (...args) => promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 26 });
// Not `resourceUsage`, whose peak a child inherits from this process.
const PEAK = `data:text/javascript,import fs from "node:fs";
  process.on("exit", () => console.error(fs.readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s+(\\d+)/)[1]))`;

/** The median time of a whole command, and its peak memory in MiB. */
async function run(args, runs = 3) {
  let peak = 0;
  const once = async () => {
    peak = Number((await node('--import', PEAK, ...args)).stderr) / 1024;
  };
  return { time: median(await inTurn(runs, () => seconds(once))), peak };
}

const rps = (line, runs) => run([RPS, ...line.split(' ')], runs);
const simulate = (rounds, more = '', runs = 3) => rps(`simulate --summary --seed 1 --rounds ${rounds}${more}`, runs);

/** The generator and a counter, and nothing else. */
const BARE = `(function (a, b, c, d) {
  const counts = new Int32Array(3);
  for (let round = 0; round < 1e9; round++) {
    const five = Math.imul(b, 5), shifted = b << 9;
    counts[(Math.imul((five << 7) | (five >>> 25), 9) >>> 2) % 3]++;
    c ^= a; d ^= b; b ^= c; a ^= d; c ^= shifted; d = (d << 11) | (d >>> 21);
  }
  console.log(counts);
})(1, 2, 3, 4)`;

function randomGameFile(size) {
  /** @type {Record<string, string[]>} */
  const beats = Object.fromEntries(Array.from({ length: size }, (_, at) => [`g${at}`, []]));
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) Math.random() < 0.5 ? beats[`g${a}`].push(`g${b}`) : beats[`g${b}`].push(`g${a}`);
  }
  const file = join(scratch, 'random.json');
  writeFileSync(file, JSON.stringify({ beats }));
  return file;
}

/** A round robin of copies of the example module, with the default 20 matches of 1,000 rounds a pair. */
async function classContest(entrants) {
  const files = Array.from({ length: entrants }, (_, at) => join(scratch, `student-${at}.mjs`));
  for (const file of files) copyFileSync(here('../examples/bots/grudge.js'), file);
  const time = await seconds(() => node(RPS, 'tournament', '--seed', '1', ...files));
  const matches = (20 * entrants * (entrants - 1)) / 2;
  return `${time.toFixed(1)} s (${((1000 * time) / matches).toFixed(1)} ms a match)`;
}

export async function engine() {
  const [bare, billion, million] = [await run(['-e', BARE]), await simulate(1e9), await simulate(1e6)];
  const startUp = (await simulate(1)).time;
  const champion = await inTurn(2, async (at) => {
    const options = ` --p1 champion --rules ${['classic', 'rps-101'][at]}`;
    const [short, long] = [await simulate(1e4, options), await simulate(1e6, options, 1)];
    const each = ({ time }, rounds) => Math.round((1e6 * (time - startUp)) / rounds);
    return `${each(short, 1e4)} and ${each(long, 1e6)} µs; ${Math.round(short.peak)} and ${Math.round(long.peak)} MiB`;
  });
  const [one, two] = await inTurn(2, (at) => rps(`tournament --seed 1 --matches 20 --workers ${at + 1}`, 1));
  report('The engine and the bots', [
    ['Measure', 'Result'],
    [
      'Rock against random, as a share of a bare loop',
      `${(bare.time / billion.time).toFixed(2)} (${Math.round(1000 / billion.time)} million rounds a second)`,
    ],
    [
      'Peak memory of a million rounds, and of a billion',
      `${Math.round(million.peak)} and ${Math.round(billion.peak)} MiB`,
    ],
    ['`rps judge`', `${(await rps('judge rock paper')).time.toFixed(2)} s`],
    ['`rps analyze rps-101`', `${(await rps('analyze rps-101')).time.toFixed(2)} s`],
    [
      '`rps analyze` on a random 255-gesture file',
      `${(await rps(`analyze ${randomGameFile(255)}`)).time.toFixed(2)} s`,
    ],
    ['A round of `champion` on `classic`, over 10,000 and a million rounds', champion[0]],
    ['The same on `rps-101`', champion[1]],
    [
      'A tournament on two workers against one',
      `${(one.time / two.time).toFixed(2)} × (${one.time.toFixed(1)} s on one)`,
    ],
    ['A tournament of twenty JavaScript modules', await classContest(20)],
  ]);
}
