import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Backend } from '../backend/backend.ts';
import { STATUS } from '../protocol/codes.ts';
import { Result } from '../protocol/responses.ts';

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** One node's metrics. A label is a route's pattern or a code, and never an id. */
export function createMetrics(backend: Backend) {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `throwdown_${name}`, help, registers: [registry] });
  collectDefaultMetrics({ register: registry });
  // These are gauges with a counter's name, which Prometheus's own check refuses.
  for (const name of ['handles', 'requests', 'resources']) registry.removeSingleMetric(`nodejs_active_${name}_total`);

  const moves = new Counter(named('moves_total', 'Moves that this node has committed.'));
  const endings = new Counter({
    ...named('matches_finished_total', 'Matches that this node has ended.'),
    labelNames: ['by'],
  });
  const commits = new Histogram({ ...named('commit_duration_seconds', 'Time to commit a batch.'), buckets: SECONDS });
  const refusals = new Counter({ ...named('refusals_total', 'Requests and frames refused.'), labelNames: ['code'] });
  const sockets = new Gauge(named('open_sockets', 'WebSockets open on this node.'));
  const requests = new Histogram({
    ...named(
      'request_duration_seconds',
      "Time to answer a request, with any wait that it asked for. A frame's method is its type.",
    ),
    labelNames: ['method', 'route'],
    buckets: SECONDS,
  });
  // A series that appears only with its first event has no rise to show for it.
  for (const by of Result.shape.by.options) endings.inc({ by }, 0);
  for (const code of Object.keys(STATUS)) refusals.inc({ code }, 0);

  new Counter({
    ...named('database_failures_total', 'Queries and commits that have failed.'),
    collect() {
      this.reset();
      this.inc(backend.databaseFailures);
    },
  });
  new Gauge({
    ...named('matches', 'Unfinished matches in the database, on all nodes.'),
    labelNames: ['status'],
    async collect() {
      // While the database is away, the other metrics matter most.
      const counts = await backend.countUnfinished().catch(() => undefined);
      this.reset();
      for (const status of counts ? ['waiting', 'playing'] : []) {
        this.set({ status }, counts?.find((row) => row.status === status)?.count ?? 0);
      }
    },
  });
  backend.observeCommits(({ seconds, events }) => {
    commits.observe(seconds);
    moves.inc(events.filter(({ type }) => type === 'moved').length);
    for (const event of events) if (event.type === 'finished') endings.inc({ by: event.by });
  });
  return { registry, refusals, sockets, requests };
}

export type Metrics = ReturnType<typeof createMetrics>;
