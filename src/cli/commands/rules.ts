import { BUILT_IN, builtIn } from '../../core/built-in.ts';
import { csvLine, toCsv } from '../../rulefile/csv.ts';
import { loadRules } from '../files.ts';
import { print, printJson } from '../output.ts';
import { describeRules } from '../rules-table.ts';
import { table } from '../table.ts';
import { fitted } from '../width.ts';

export default async function rules(source: string | undefined, { format }: { format: string }) {
  if (source === undefined) return list(format);
  const rules = await loadRules(source);
  return format === 'json' ? printJson(rules) : print(format === 'csv' ? toCsv(rules) : fitted(describeRules(rules)));
}

function list(format: string) {
  const sets = BUILT_IN.map(builtIn).map(({ name, description, gestures, emoji }) => ({
    name,
    description,
    gestures,
    emoji,
  }));
  if (format === 'json') return printJson(sets);
  if (format === 'csv') {
    return print(
      [['name', 'gestures'], ...sets.map(({ name, gestures }) => [name, gestures.length])].map(csvLine).join(''),
    );
  }
  const sample = (gestures: readonly string[]) => gestures.slice(0, 7).join(', ') + (gestures.length > 7 ? ', …' : '');
  return print(table(sets.map(({ name, gestures }) => [name, `${gestures.length} gestures`, sample(gestures)])));
}
