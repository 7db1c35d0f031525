import { ROSTER } from '../../bots/roster.ts';
import { tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';
import { spareTime } from '../../scheduling/spare-time.ts';
import type { Store } from '../../store/store.ts';
import { gestureOf } from '../match/round.ts';
import type { Catalog } from '../rules/catalog.ts';
import type { Publisher } from '../rules/publisher.ts';
import { showLeader, showLeaderToStudio } from '../views/ratings.ts';
import { showRuleSummary, showRules } from '../views/rules.ts';
import { type Page, pageOf } from './paging.ts';
import { leaderboard } from './standings.ts';

const BOTS = ROSTER.map(({ name, description }): wire.Bot => ({ name, description }));

/** The rule sets on offer, their leaderboards, and the house bots. Anyone may read them, and the studio publishes. */
export class RuleSets {
  constructor(
    private readonly store: Store,
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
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

  async publish(name: string, file: Uint8Array): Promise<wire.RuleSet> {
    const rules = await this.publisher.publish(name, file);
    await spareTime();
    return showRules(rules);
  }

  remove(name: string): Promise<void> {
    return this.publisher.remove(name);
  }

  async leaderboard(name: string, page: Page & { pool?: string }): Promise<wire.List<wire.Leader>> {
    return leaderboard(this.store, await this.#ratedName(name), page, showLeader);
  }

  async leaderboardForStudio(name: string, page: Page & { pool?: string }): Promise<wire.List<wire.AdminLeader>> {
    return leaderboard(this.store, await this.#ratedName(name), page, showLeaderToStudio);
  }

  listBots(page: Page): Promise<wire.List<wire.Bot>> {
    return pageOf(page, BOTS);
  }

  /** The name under which a rule set's ratings are kept. They can still be read once it has been removed. */
  async #ratedName(typed: string): Promise<string> {
    const isRemoved = !this.catalog.served(typed) && (await this.publisher.wasEverPublished(tidy(typed)));
    return isRemoved ? tidy(typed) : this.#named(typed).name;
  }

  #named(name: string): Rules {
    return this.catalog.named(name, 'not-found').rules;
  }
}
