import { z } from 'zod';
import { Refusal } from '../../protocol/codes.ts';
import type { List } from '../../protocol/types.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import type { MatchPosition } from '../../store/queries/matches.ts';
import { decode } from '../match/codec.ts';
import type { MatchRecord } from '../match/record.ts';

export interface Page {
  cursor?: string;
  limit: number;
}

/** A list that is read in pages. A cursor holds the key of the last item shown, so a late page costs what the first does. */
interface PagedList<Key, Item> {
  key: z.ZodType<Key>;
  /** The key that comes before every item. */
  start: NoInfer<Key>;
  read(after: Key, most: number): Item[] | Promise<Item[]>;
  keyOf(last: Item, after: Key): NoInfer<Key>;
}

export async function readPage<Key, Item>({ cursor, limit }: Page, list: PagedList<Key, Item>): Promise<List<Item>> {
  const after = cursor === undefined ? list.start : readCursor(cursor, list.key);
  // One more than is asked for shows whether another page follows.
  const items = await list.read(after, limit + 1);
  const next = items.length > limit ? writeCursor(list.keyOf(items[limit - 1], after)) : null;
  return { items: items.slice(0, limit), next };
}

/** The key of a list that is in order of a number, and then of id. */
export const numberAndId = (number: z.ZodNumber) => z.tuple([number, z.string().regex(/^[\w-]*$/)]);

const Count = z.int().min(0).max(1e9);

/** A page of a short list, whose key is a count of the items before. */
export function readCountedPage<Item>(page: Page, read: (skip: number, most: number) => Item[] | Promise<Item[]>) {
  return readPage(page, { key: Count, start: 0, read, keyOf: (_, skip) => skip + page.limit });
}

export const pageOf = <Item>(page: Page, all: readonly Item[]): Promise<List<Item>> =>
  readCountedPage(page, (skip, most) => all.slice(skip, skip + most));

/** Reads stored matches newest first, starting after a position. */
export type MatchReader = (after: MatchPosition, most: number) => Promise<{ data: string }[]>;

const ByAge = numberAndId(z.int());

export function readMatchPage(page: Page, readRows: MatchReader): Promise<List<MatchRecord>> {
  return readPage(page, {
    key: ByAge,
    start: [Number.MAX_SAFE_INTEGER, ''],
    read: async (after, most) => decodeInSpareTime(await readRows(after, most)),
    keyOf: ({ createdAt, id }: MatchRecord): [number, string] => [createdAt, id],
  });
}

export async function decodeInSpareTime(rows: { data: string }[]): Promise<MatchRecord[]> {
  const matches: MatchRecord[] = [];
  for (const { data } of rows) {
    if (!hasSpareTime()) await spareTime();
    matches.push(decode(data));
  }
  return matches;
}

export const writeCursor = (key: unknown): string => Buffer.from(JSON.stringify(key)).toString('base64url');

export function readCursor<Key>(cursor: string, schema: z.ZodType<Key>): Key {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Refusal('invalid-request', 'cursor: must be the "next" of an earlier page');
  }
}
