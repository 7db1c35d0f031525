import { isPrintable } from '../../core/names.ts';
import { Refusal } from '../../protocol/codes.ts';
import type * as wire from '../../protocol/types.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { sleep } from '../../scheduling/sleep.ts';
import type { PoolRow } from '../../store/rows.ts';
import type { Write } from '../../store/writes.ts';
import { newStamp } from '../ids.ts';
import type { Sources } from '../ledger/working-set.ts';
import type { Publisher } from '../rules/publisher.ts';
import { quickSettingsOf } from '../settings/match.ts';
import { differingTerm, isClosed, poolClosed } from '../settings/pool.ts';
import type { Seasons } from '../upkeep/seasons.ts';
import { showPool } from '../views/pool.ts';

const MOST_TRIES = 50;
const RETRY_MS = 10;

/** The pools that the studio has declared. Anyone may read one. */
export class Pools {
  /** New pools may all need the catalog's one row, so they are written one at a time. */
  readonly #changes = new Lanes();

  constructor(
    private readonly sources: Sources,
    private readonly publisher: Publisher,
    private readonly seasons: Seasons,
  ) {}

  async read(name: string): Promise<wire.Pool> {
    const pool = await this.#find(name);
    if (!pool) throw new Refusal('not-found', 'No pool of that name has been declared.');
    return showPool(pool, this.sources.now());
  }

  async rulesOf(name: string | undefined): Promise<string | undefined> {
    return name === undefined ? undefined : (await this.#find(name))?.rules;
  }

  /** Declares a pool, or changes it. */
  async put(name: string, asked: wire.PoolSettings): Promise<wire.Pool> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const pool = await this.#changes.run('', () => this.#tryToPut(name, asked));
      if (pool) {
        await this.seasons.withdrawStranded(name);
        return showPool(pool, this.sources.now());
      }
      await sleep(RETRY_MS);
    }
    throw new Refusal('unavailable', 'The pool is being changed by another request. Try again shortly.', 1);
  }

  /** Gives nothing if another node has written first. */
  async #tryToPut(name: string, asked: wire.PoolSettings): Promise<PoolRow | undefined> {
    const { store, now } = this.sources;
    const before = await this.#find(name);
    if (isClosed(before, now())) throw poolClosed();
    const pool = withChanges(before ?? (await this.#newPool(name, asked)), asked, now());
    const writes: Write[] = before
      ? [{ kind: 'swapPool', row: { ...pool, expected: before.stamp } }]
      : [{ kind: 'addPool', row: pool }, ...(await this.publisher.guardFor(pool.rules))];
    const [result] = await store.write([writes]);
    return result === 'written' ? pool : undefined;
  }

  /** It has a quick match's defaults. */
  async #newPool(name: string, { rules }: wire.PoolSettings): Promise<PoolRow> {
    // The rule set may have been published through another node a moment ago.
    await this.publisher.refresh();
    const { catalog } = this.sources;
    const { settings } = quickSettingsOf(catalog, { rules });
    if (settings.rulesId === null) throw catalog.unknown(settings.rules, 'unknown-rules');
    const { firstTo = null, rounds = null } = settings.format;
    const terms = { rules: settings.rules, first_to: firstTo, rounds, move_seconds: settings.moveSeconds };
    return { name, stamp: 0, ...terms, ends_at: null, status: 'open' };
  }

  async #find(name: string): Promise<PoolRow | undefined> {
    // No name has a control character, and PostgreSQL would refuse to look for some of them.
    return isPrintable(name) ? (await this.sources.store.pools.byName(name))[0] : undefined;
  }
}

/** What is left out stays. */
function withChanges(
  pool: PoolRow,
  { rules, firstTo, rounds, moveSeconds, endsAt }: wire.PoolSettings,
  now: number,
): PoolRow {
  if (differingTerm({ rules }, { rules: pool.rules }))
    throw new Refusal('invalid-request', "rules: a pool's rule set cannot change");
  const changed = { ...pool, stamp: newStamp(), move_seconds: moveSeconds ?? pool.move_seconds };
  if (firstTo || rounds) Object.assign(changed, { first_to: firstTo ?? null, rounds: rounds ?? null });
  if (endsAt !== undefined) changed.ends_at = endsAt === null ? null : Date.parse(endsAt);
  const endsInPast = changed.ends_at !== null && changed.ends_at <= now;
  if (endsInPast) throw new Refusal('invalid-request', 'endsAt: must be in the future');
  return changed;
}
