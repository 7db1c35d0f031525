import { z } from 'zod';
import { Refusal } from '../../protocol/codes.ts';
import type { List } from '../../protocol/types.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import type { MatchPosition } from '../../store/queries/matches.ts';
import { decode } from '../match/codec.ts';
import { audienceOf, type MatchRecord } from '../match/record.ts';

/** A page ends early rather than show more seats than this, which are about 6 MB. A thousand groups of 32 just fit. */
export const SEATS_A_PAGE = 32_000;
/** So many of the largest groups are enough to fill a page. */
const MATCHES_A_QUERY = 128;
const PLAYERS_A_QUERY = 1000;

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

const NEWEST: MatchPosition = [Number.MAX_SAFE_INTEGER, ''];
const positionOf = ({ createdAt, id }: MatchRecord): MatchPosition => [createdAt, id];

export async function readMatchPage({ cursor, limit }: Page, readRows: MatchReader): Promise<List<MatchRecord>> {
  const start = cursor === undefined ? NEWEST : readCursor(cursor, ByAge);
  const { items, last, hasMore } = await fillPage(limit, (after: Listed<{ data: string }> | undefined, most) =>
    readRows(after ? positionOf(after.match) : start, most),
  );
  return { items, next: last && hasMore ? writeCursor(positionOf(last.match)) : null };
}

/** A match on a page, and the row that it came from. */
export interface Listed<Row> {
  row: Row;
  match: MatchRecord;
}

/** Reads matches, a part of the page at a time, until it has `limit` of them or the next would bring too many seats. */
export async function fillPage<Row extends { data: string }>(
  limit: number,
  readRows: (after: Listed<Row> | undefined, most: number) => Promise<Row[]>,
): Promise<{ items: MatchRecord[]; last: Listed<Row> | undefined; hasMore: boolean }> {
  const items: MatchRecord[] = [];
  let last: Listed<Row> | undefined;
  let seats = 0;
  for (;;) {
    // One more than is asked for shows whether another page follows.
    const most = Math.min(limit + 1 - items.length, MATCHES_A_QUERY);
    const rows = await readRows(last, most);
    for (const row of rows) {
      if (!hasSpareTime()) await spareTime();
      const match = decode(row.data);
      seats += match.seats.length;
      if (items.length === limit || seats > SEATS_A_PAGE) return { items, last, hasMore: true };
      items.push(match);
      last = { row, match };
    }
    if (rows.length < most) return { items, last, hasMore: false };
  }
}

/** Reads something about each of the players whom these matches name. They may be many thousands. */
export async function readPlayersIn<Row>(
  matches: readonly MatchRecord[],
  read: (player: string) => Promise<Row>,
): Promise<Map<string, Row>> {
  const ids = [...new Set(matches.flatMap(audienceOf))];
  const rows = new Map<string, Row>();
  for (let at = 0; at < ids.length; at += PLAYERS_A_QUERY) {
    if (!hasSpareTime()) await spareTime();
    await Promise.all(ids.slice(at, at + PLAYERS_A_QUERY).map(async (id) => rows.set(id, await read(id))));
  }
  // The page is written out next, all in one piece, which must not follow straight on another's.
  if (!hasSpareTime()) await spareTime();
  return rows;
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
