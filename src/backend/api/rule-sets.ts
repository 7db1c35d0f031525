import { ROSTER } from '../../bots/roster.ts';
import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';
import type { Store } from '../../store/store.ts';
import { gestureOf } from '../match/round.ts';
import type { Catalog } from '../rules/catalog.ts';
import { showRuleSummary, showRules } from '../views/rules.ts';
import { type Page, pageOf } from './paging.ts';
import { leaderboard } from './standings.ts';

const BOTS = ROSTER.map(({ name, description }): wire.Bot => ({ name, description }));

/** What anyone may read: the rule sets on offer, their leaderboards, and the house bots. */
export class RuleSets {
  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
  ) {}

  list(page: Page): Promise<wire.List<wire.RuleSummary>> {
    return pageOf(page, this.catalog.offered.map(showRuleSummary));
  }

  read(name: string): wire.RuleSet {
    return showRules(this.#named(name));
  }

  judge(name: string, player: string, opponent: string): wire.Verdict {
    const rules = this.#named(name);
    return rules.judge(gestureOf(rules, player), gestureOf(rules, opponent));
  }

  leaderboard(name: string, page: Page & { pool?: string }): Promise<wire.List<wire.Leader>> {
    return leaderboard(this.store, this.#named(name).name, page.pool ?? '', page);
  }

  listBots(page: Page): Promise<wire.List<wire.Bot>> {
    return pageOf(page, BOTS);
  }

  #named(name: string): Rules {
    return this.catalog.named(name, 'not-found').rules;
  }
}
