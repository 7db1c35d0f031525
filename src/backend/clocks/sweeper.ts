import { Refusal } from '../../protocol/codes.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { MatchRecord } from '../match/record.ts';
import { ruleOnDeadline, type ServiceHistory } from './fairness.ts';
import type { Recovery } from './recovery.ts';

const PAGE = 1000;
/** A match whose row is locked is left to `recovery.ts`, so that it delays no other. */
const MOST_TRIES = 2;

/** Deals with the deadlines that have fallen. Every node sweeps, and a match's stamp lets only one of them end it. */
export async function sweep(store: Store, ledger: Ledger, recovery: Recovery, history: ServiceHistory): Promise<void> {
  const { cutoff } = history;

  /** Gives whether the match is still due afterwards, because it is held or locked. */
  async function check(match: string): Promise<boolean> {
    let deadline = Infinity;
    const rule = (record: MatchRecord) => {
      deadline = record.deadline ?? Infinity;
      return ruleOnDeadline(record, history);
    };
    try {
      const committed = await ledger.submit({ type: 'check-clocks', match, cutoff, rule }, { mostTries: MOST_TRIES });
      return (committed.match.checkAt ?? Infinity) <= cutoff;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (deadline <= cutoff) recovery.noteLocked(match, deadline);
      return true;
    }
  }

  let stillDue = 0;
  let page: { id: string }[];
  do {
    page = await store.matches.idsDue(cutoff, PAGE, stillDue);
    const results = await Promise.all(page.map(({ id }) => check(id)));
    stillDue += results.filter(Boolean).length;
  } while (page.length === PAGE);
}
