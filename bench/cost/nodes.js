// What a match costs on 1 and 2 nodes, at the same load for each node.
import { hasPostgres } from '../databases.js';
import { report } from '../measure.js';
import { BASELINE, chosen, compare, onPostgres } from './contenders.js';
import { measureMatches } from './matches.js';
import { onOneSocket } from './players.js';

const MATCHES_A_NODE = 150;
const PACE = { warmUp: 15, span: 15, thinkMs: [200, 600] };

const clusters = (suffix, rps) => [1, 2].map((count) => [`${count}${suffix}`, { count, rps, oneNode: `1${suffix}` }]);
const CLUSTERS = Object.fromEntries([...clusters(''), ...(BASELINE ? clusters(', baseline', BASELINE) : [])]);

export async function nodes() {
  if (!hasPostgres) return;
  const names = chosen(CLUSTERS);
  const result = await compare(names, (name) => {
    const { count, rps } = CLUSTERS[name];
    return measureMatches(onPostgres(onOneSocket(), count, rps), { ...PACE, atOnce: count * MATCHES_A_NODE });
  });
  const againstOneNode = (name, key) => (result(name, key) / result(CLUSTERS[name].oneNode, key)).toFixed(2);
  report('Several nodes', [
    [
      'Nodes',
      'Matches a second',
      'CPU a match (µs): nodes + database',
      '× one node',
      'Until both see (ms)',
      '× one node',
    ],
    ...names.map((name) => [
      name,
      Math.round(result(name, 'rate')),
      `${Math.round(result(name, 'nodesCpu'))} + ${Math.round(result(name, 'databaseCpu'))}`,
      againstOneNode(name, 'cpu'),
      result(name, 'reveal').toFixed(1),
      againstOneNode(name, 'reveal'),
    ]),
  ]);
}
