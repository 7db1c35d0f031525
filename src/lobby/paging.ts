import type { List } from '../protocol/types.ts';

export interface Page {
  cursor?: string;
  limit: number;
}

/** A page of a list whose cursor is a count of the items before it. */
export async function paged<T>(
  { cursor, limit }: Page,
  read: (skip: number, most: number) => T[] | Promise<T[]>,
): Promise<List<T>> {
  const skip = Number(cursor ?? 0);
  // One more than is asked for shows whether another page follows.
  const items = await read(skip, limit + 1);
  return { items: items.slice(0, limit), next: items.length > limit ? String(skip + limit) : null };
}

export const pageOf = <T>(page: Page, all: readonly T[]): Promise<List<T>> =>
  paged(page, (skip, most) => all.slice(skip, skip + most));
