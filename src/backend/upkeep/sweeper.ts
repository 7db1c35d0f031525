import { Refusal } from '../../protocol/codes.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Uptime } from '../match/deadline.ts';

const PAGE = 1000;
/** A match whose row is locked is left to the next sweep, so that it delays no other. */
const TRIES = 2;

/** Deals with the deadlines that have fallen. Every node sweeps; the stamp lets only one of them end a match. */
export async function sweep(store: Store, ledger: Ledger, uptime: Uptime): Promise<void> {
  const isStillDue = ({ id }: { id: string }) =>
    ledger.submit({ type: 'expire', match: id, uptime }, TRIES).then(
      ({ match }) => (match.checkAt ?? Infinity) <= uptime.cutoff,
      (error) => error instanceof Refusal || Promise.reject(error),
    );
  for (let left = 0, more = true; more; ) {
    const due = await store.list.due(uptime.cutoff, PAGE, left);
    left += (await Promise.all(due.map(isStillDue))).filter(Boolean).length;
    more = due.length === PAGE;
  }
}
