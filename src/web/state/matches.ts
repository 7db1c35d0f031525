// The player's unfinished matches, whichever screen the page shows.
import { signal } from '@preact/signals';
import type { Match, RuleSet } from '../../client/index.ts';
import { asAnyone, session } from './session.ts';

/** Those that the player sits in, and those that are reserved for them. */
export const openMatches = signal<Match[]>([]);

const arrivals = new WeakMap<Match, number>();

/** When a view reached this device, which is what its `serverTime` counts from. */
export function arrivalOf(match: Match): number {
  const arrival = arrivals.get(match) ?? Date.now();
  arrivals.set(match, arrival);
  return arrival;
}

const rulesInPlay = new Map<string, RuleSet>();

/**
 * They are kept while the player's match lasts, so that it can be opened and played offline. The view says whether it is
 * theirs, since the session does not list their matches until its socket has opened.
 */
export async function rulesOf({ id, you, result }: Match): Promise<RuleSet> {
  const rules = rulesInPlay.get(id) ?? (await asAnyone((client) => client.matchRules(id)));
  if (you && !result) rulesInPlay.set(id, rules);
  return rules;
}

session.subscribe((current) => {
  openMatches.value = [];
  current?.on('finish', ({ id }) => rulesInPlay.delete(id));
  current?.subscribe(() => {
    if (current !== session.peek()) return;
    const matches = current.error ? [] : [...current.matches.values()];
    for (const match of matches) arrivalOf(match);
    openMatches.value = matches;
  });
});
