// The rows that the backend reads whole.
import { columnsOf, type Kind, type RowOf, WRITES } from './writes.ts';

export type PlayerRow = RowOf<'addPlayer'>;
export type PoolRow = RowOf<'addPool'>;
export type RatingRow = RowOf<'putRating'>;
export type SocketRow = RowOf<'putSocket'>;
export type TokenRow = RowOf<'addToken'>;

/** Something that is stored as JSON, with the stamp that guards it. */
export interface StampedRow {
  stamp: number;
  data: string;
}

/** The columns that a kind of write sets, as a select list for the table with this alias. */
export const selectListOf = (kind: Kind, alias: string): string =>
  Object.keys(columnsOf(WRITES[kind]))
    .map((name) => `${alias}.${name}`)
    .join();
