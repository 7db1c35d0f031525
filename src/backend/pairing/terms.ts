import type { NewMatch, QuickMatch } from '../../protocol/types.ts';
import type { Catalog } from '../house/catalog.ts';
import { sha256 } from '../ids.ts';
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

export const poolOf = (queue: string): string | null => JSON.parse(queue)[3];

/** Under the rule set as it is served now, or under the old match's if it no longer is. */
export const rematchTerms = (catalog: Catalog, { rules, rulesId, state, moveSeconds }: MatchRecord): Terms => ({
  rules,
  rulesId: catalog.served(rules)?.id ?? rulesId,
  format: state.format,
  moveSeconds,
  rated: false,
});

/** What tells a repeat of a request from a new one, and from another that has taken its id. */
export function requestOf(
  caller: string,
  id: string | null | undefined,
  terms: Terms,
  more: unknown[],
): MatchRecord['request'] {
  if (id == null) return null;
  const hash = (...parts: unknown[]) => sha256(JSON.stringify(parts)).slice(0, 22);
  return { key: hash(caller, id), settings: hash(terms.rules, terms.format, terms.moveSeconds, more) };
}
