import type { Store } from '../store/store.ts';
import type { Catalog } from './catalog.ts';
import type { House } from './house.ts';
import type { Ledger } from './ledger.ts';

/** What the lobby's services share. */
export interface Parts {
  store: Store;
  catalog: Catalog;
  ledger: Ledger;
  house: House;
  now(): number;
}
