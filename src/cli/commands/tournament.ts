import { availableParallelism } from 'node:os';
import { heatMap, type Results, tournament } from '../../arena/index.ts';
import { ROSTER } from '../../bots/roster.ts';
import { printable } from '../../core/names.ts';
import { csvLine, csvMark } from '../../rulefile/csv.ts';
import { loadRules, saveFile } from '../files.ts';
import { matchLog } from '../match-log.ts';
import { print, printJson, progressBar } from '../output.ts';
import { exitOnSignals, seedFor } from '../run.ts';
import { table } from '../table.ts';
import { fitted } from '../width.ts';

interface Options {
  rules: string;
  rounds: number;
  matches: number;
  seed?: number;
  workers?: number;
  format: string;
  svg?: string;
  log?: string;
  answerSeconds?: number;
}

export default async function (named: string[], options: Options) {
  const { rounds, matches, workers = availableParallelism(), format, svg, log, answerSeconds } = options;
  const rules = await loadRules(options.rules);
  const bots = named.length > 0 ? named : ROSTER.map(({ name }) => name);
  const seed = seedFor(options.seed);
  const bar = progressBar();
  let faults = 0;
  const onForfeit = (fault: string) => {
    bar.clear();
    if (++faults <= 10) console.error(`${printable(fault)} (it forfeits the rest of the match)`);
  };
  const onMatch = log === undefined ? undefined : await matchLog(log, rules, { bots: bots.length, matches });
  exitOnSignals();
  const settings = {
    rules,
    bots,
    rounds,
    matches,
    seed,
    workers,
    answerSeconds,
    onProgress: bar.update,
    onForfeit,
    onMatch,
  };
  const results = await tournament(settings).finally(bar.clear);

  const title = `${rules.name}: ${matches} ${matches === 1 ? 'match' : 'matches'} a pair, ${rounds} ${rounds === 1 ? 'round' : 'rounds'} each`;
  if (format === 'json') await printJson({ ...results, seed });
  else await print(format === 'csv' ? toCsv(results) : fitted(`${title}\n\n${describe(results)}`));
  if (svg !== undefined) await saveFile(svg, heatMap(results, title));
}

function toCsv({ standings }: Results): string {
  const columns = ['bot', 'return', 'standardError', 'exploitability', 'aggregate', 'forfeits'] as const;
  const rows = standings.map((standing) => columns.map((column) => standing[column]));
  return csvMark(standings.map(({ bot }) => bot)) + [columns, ...rows].map(csvLine).join('');
}

/** Rounded twice, so that -0.04 shows as 0.0. */
const figure = (value: number) => Number(value.toFixed(1)).toFixed(1);

function describe({ standings }: Results): string {
  const aggregates = standings.map(({ aggregate }) => figure(aggregate));
  const rows = standings.map(({ bot, return: mean, standardError, exploitability, forfeits }, at) => {
    // Bots that show the same figure share a rank.
    const rank = aggregates.indexOf(aggregates[at]) + 1;
    const error = standardError === null ? '-' : `± ${figure(standardError)}`;
    return [rank, bot, figure(mean), error, figure(exploitability), aggregates[at], forfeits];
  });
  const header = ['', 'Bot', 'Return', 'Std. error', 'Exploitability', 'Aggregate', 'Forfeits'];
  if (standings.some(({ forfeits }) => forfeits > 0)) return table(rows, header);
  // A column of zeros would only crowd a narrow screen.
  const withoutForfeits = <Cell>(row: Cell[]) => row.slice(0, -1);
  return table(rows.map(withoutForfeits), withoutForfeits(header));
}
