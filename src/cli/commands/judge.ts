import { loadRules } from '../files.ts';
import { print, printJson } from '../output.ts';

export default async function judge(mine: string, theirs: string, options: { rules: string; format: string }) {
  const verdict = (await loadRules(options.rules)).judge(mine, theirs);
  if (options.format === 'json') return printJson(verdict);
  return print(verdict.outcome === 'draw' ? 'Draw.\n' : `${verdict.reason}: you ${verdict.outcome}.\n`);
}
