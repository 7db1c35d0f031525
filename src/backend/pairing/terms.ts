import type { NewMatch, QuickMatch } from '../../protocol/types.ts';
import type { Catalog } from '../house/catalog.ts';
import type { MatchRecord, Terms } from '../match/record.ts';

const FIRST_TO = 2;
const MOVE_SECONDS = 300;
const QUICK_MOVE_SECONDS = 30;

/** A request's settings, with the defaults filled in. */
export function termsOf(catalog: Catalog, { rules: name, firstTo, rounds, moveSeconds }: NewMatch): Terms {
  const { id, rules } = catalog.named(name ?? 'classic', 'unknown-rules');
  const format = rounds ? { rounds } : { firstTo: firstTo ?? FIRST_TO };
  return { rules: rules.name, rulesId: id, format, moveSeconds: moveSeconds ?? MOVE_SECONDS, rated: false };
}

export function quickTerms(catalog: Catalog, request: QuickMatch): { terms: Terms; queue: string } {
  const terms = termsOf(catalog, { ...request, moveSeconds: request.moveSeconds ?? QUICK_MOVE_SECONDS });
  const { rules, format, moveSeconds } = terms;
  const rated = format.firstTo === FIRST_TO && moveSeconds === QUICK_MOVE_SECONDS && !request.pool;
  return { terms: { ...terms, rated }, queue: JSON.stringify([rules, format, moveSeconds, request.pool ?? null]) };
}

export const rematchTerms = ({ rules, rulesId, state, moveSeconds }: MatchRecord): Terms => ({
  rules,
  rulesId,
  format: state.format,
  moveSeconds,
  rated: false,
});
