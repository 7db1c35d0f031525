// The headline: server CPU for a whole match, which is made, joined, and played for four rounds.
import { report } from '../measure.js';
import { chosen, compare, WHOLE } from './contenders.js';
import { measureMatches } from './matches.js';

async function table(title, names, pace) {
  const result = await compare(names, (name) => measureMatches(WHOLE[name], pace));
  report(title, [
    ['Server', 'CPU a match (µs)', '× Colyseus', 'Matches a second', 'Until the answer (ms)', 'Until both see (ms)'],
    ...names.map((name) => [
      name,
      Math.round(result(name, 'cpu')),
      (result(name, 'cpu') / result('Colyseus', 'cpu')).toFixed(2),
      Math.round(result(name, 'rate')),
      result(name, 'latency').toFixed(1).replace('NaN', ''),
      result(name, 'reveal').toFixed(1),
    ]),
  ]);
}

const headline = () =>
  chosen(WHOLE).filter((name) => ['Colyseus', 'SQLite', 'SQLite, baseline', 'PostgreSQL'].includes(name));

export async function whole() {
  await table('Flat out', chosen(WHOLE), { atOnce: 50, warmUp: 8, span: 5 });
  await table('A lone match, on a server that has just started', headline(), { atOnce: 1, warmUp: 1, span: 1 });
}

export function human() {
  return table('At human pace', headline(), { atOnce: 1000, warmUp: 12, span: 15, thinkMs: [500, 3500] });
}
