import type { ZodType } from 'zod';
import { PublishedRulesPath, RuleFile } from '../../protocol/admin.ts';
import { MAX_RULE_FILE_BYTES, Nothing } from '../../protocol/requests.ts';
import { RuleSet } from '../../protocol/responses.ts';
import { validatorFor } from '../json.ts';
import { noContent, ok } from '../openapi.ts';
import type { App, Services } from '../services.ts';
import { ADMIN_ONLY, about } from './admin.ts';

export async function publishingRoutes(app: App, { backend: { ruleSets } }: Services): Promise<void> {
  // Parsing megabytes here would hold up every move, so in this scope a body stays as bytes, for another thread.
  await app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_: unknown, body: Buffer) => body);
    scope.setValidatorCompiler<ZodType>(({ schema }) => (schema === RuleFile ? () => true : validatorFor(schema)));
    scope.put('/v1/admin/rules/:name', {
      config: ADMIN_ONLY,
      bodyLimit: MAX_RULE_FILE_BYTES,
      schema: {
        ...about('publishRules', 'Publish or replace a rule set'),
        params: PublishedRulesPath,
        body: RuleFile,
        response: ok(RuleSet),
      },
      handler: ({ params, body }) => ruleSets.publish(params.name, body as Uint8Array),
    });
  });

  app.delete('/v1/admin/rules/:name', {
    config: ADMIN_ONLY,
    schema: {
      ...about('removeRules', 'Stop offering a published rule set'),
      params: PublishedRulesPath,
      body: Nothing,
      response: noContent,
    },
    async handler({ params }, reply) {
      await ruleSets.remove(params.name);
      return reply.code(204).send();
    },
  });
}
