import { expect, test } from 'vitest';
import { encode } from '../match/codec.ts';
import { createMatch } from '../match/seating.ts';
import { readMatchPage } from './paging.ts';

/** So many groups of one size, newest first. It notes how many rows have been read. */
function listOf(count, size) {
  const settings = {
    rules: 'classic',
    rulesId: 'r',
    format: { pick: 'winner' as const, seats: size },
    moveSeconds: 60,
    rated: false,
  };
  const origin = { kind: 'invite', code: 'CODE' } as const;
  const { match } = createMatch({ id: '', createdAt: 0, origin, request: null, owner: 'p0', settings, waitMs: 1 }, 0);
  const seats = Array.from({ length: size }, (_, at) => ({ kind: 'player' as const, id: `p${at}` }));
  const ids = Array.from({ length: count }, (_, at) => count - at);
  const list = {
    ids: ids.map(String),
    rowsRead: 0,
    async read([before], most) {
      const found = ids.filter((id) => id < before).slice(0, most);
      list.rowsRead += found.length;
      return found.map((id) => ({ data: encode({ ...match, seats, id: `${id}`, createdAt: id }) }));
    },
  };
  return list;
}

const idsOn = (...pages) => pages.flatMap(({ items }) => items.map(({ id }) => id));

test('a page of full rooms ends early, reads little more than it shows, and leads to the rest', async () => {
  const list = listOf(140, 256);
  const first = await readMatchPage({ limit: 1000 }, list.read);
  expect([first.items.length, list.rowsRead]).toEqual([125, 128]);
  const second = await readMatchPage({ limit: 1000, cursor: first.next ?? '' }, list.read);
  expect([idsOn(first, second), second.next]).toEqual([list.ids, null]);
});

test.each([
  [1000, false],
  [1001, true],
])('of %i groups of 32, a page holds a thousand', async (count, hasNext) => {
  const list = listOf(count, 32);
  const page = await readMatchPage({ limit: 1000 }, list.read);
  expect([idsOn(page), page.next !== null]).toEqual([list.ids.slice(0, 1000), hasNext]);
});
