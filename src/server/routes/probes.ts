// What load balancers and supervisors ask. No rate limit applies to these; see `guardRoutes`.
import { Health } from '../../protocol/responses.ts';
import { ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';

export function probeRoutes(app: App, { backend }: Services): void {
  app.get('/healthz', {
    schema: {
      operationId: 'getHealth',
      summary: '200 while moves can be stored',
      tags: ['Operations'],
      response: ok(Health),
    },
    handler: () => backend.checkHealth().then(() => ({ status: 'ok' })),
  });
  // A restart mends no database, and loses the moves that the node is holding until it is back.
  app.get('/livez', {
    schema: {
      operationId: 'getLiveness',
      summary: '200 while the process serves, whatever the database does',
      tags: ['Operations'],
      response: ok(Health),
    },
    handler: async () => ({ status: 'ok' }),
  });
}
