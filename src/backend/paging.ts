import { z } from 'zod';
import { Refusal } from '../protocol/codes.ts';
import type { List } from '../protocol/types.ts';

export interface Page {
  cursor?: string;
  limit: number;
}

/** A cursor holds the key of the last item shown, so that a late page costs what the first does. */
export async function paged<Key, Item>(
  { cursor, limit }: Page,
  schema: z.ZodType<Key>,
  read: (after: Key | undefined, most: number) => Item[] | Promise<Item[]>,
  keyOf: (last: Item, after: Key | undefined) => NoInfer<Key>,
): Promise<List<Item>> {
  const after = cursor === undefined ? undefined : readCursor(cursor, schema);
  // One more than is asked for shows whether another page follows.
  const items = await read(after, limit + 1);
  const next = items.length > limit ? writeCursor(keyOf(items[limit - 1], after)) : null;
  return { items: items.slice(0, limit), next };
}

/** The key of a list that is in order of a number, and then of id. */
export const numberAndId = (number: z.ZodNumber) => z.tuple([number, z.string().regex(/^[\w-]*$/)]);

const Count = z.int().min(0).max(1e9);

/** A page of a short list, whose key is a count of the items before. */
export const counted = <Item>(page: Page, read: (skip: number, most: number) => Item[] | Promise<Item[]>) =>
  paged(
    page,
    Count,
    (skip, most) => read(skip ?? 0, most),
    (_, skip) => (skip ?? 0) + page.limit,
  );

export const pageOf = <Item>(page: Page, all: readonly Item[]): Promise<List<Item>> =>
  counted(page, (skip, most) => all.slice(skip, skip + most));

export const writeCursor = (key: unknown): string => Buffer.from(JSON.stringify(key)).toString('base64url');

export function readCursor<Key>(cursor: string, schema: z.ZodType<Key>): Key {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Refusal('invalid-request', 'cursor: must be the "next" of an earlier page');
  }
}
