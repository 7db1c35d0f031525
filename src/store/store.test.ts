import { expect, onTestFinished, test } from 'vitest';
import { onBothStores } from '../../test/support/backend.ts';
import { changed, joined, opened, sitter } from '../lobby/transitions.ts';
import { openStore } from './open.ts';

const terms = { format: { firstTo: 2 }, rules: 'classic', rulesId: 'r', moveSeconds: 30 };
const open = (id, queue = null) => opened({ id, name: id }, terms, { queue }, 0);
const write = (before, after, more = {}) => ({ before, after, bundle: null, ...more });

onBothStores((database) => {
  async function connect(db) {
    const store = await openStore(db ?? (await database()));
    onTestFinished(() => store.close());
    return store;
  }

  test('of two writes from one revision only the first is kept, bundle and all', async () => {
    const store = await connect();
    const match = open('a');
    await store.commit([[write(null, match)]]);
    const played = (gesture) => write(match, changed(match, { last: { round: 1 } }), { bundle: [[gesture, gesture]] });
    expect(await store.commit([[played('rock')]])).toEqual([true]);
    expect(await store.commit([[played('paper')], [played('well')]])).toEqual([false, false]);
    expect(await store.rounds((await store.matches([match.id]))[0], 0)).toEqual([['rock', 'rock']]);
  });

  test('a change is all or nothing, and its failure spares the rest of the batch', async () => {
    const store = await connect();
    const [old, half, other] = [open('a'), open('a'), open('b')];
    await store.commit([[write(null, old)]]);
    const stale = write({ ...old, revision: 0 }, changed(old, {}));
    expect(await store.commit([[write(null, { ...half, id: '-' }), stale], [write(null, other)]])).toEqual([
      false,
      true,
    ]);
    expect(await store.matches(['-', other.id])).toEqual([other]);
    expect(await store.openSeats('a')).toEqual([{ id: old.id, queue: null }]);
  });

  test('a queue holds one waiting match, and a player one open seat in it', async () => {
    const store = await connect();
    const first = open('a', 'q');
    const steps = [
      write(null, first),
      write(null, open('b', 'q')),
      write(first, joined(first, sitter({ id: 'b' }), 0)),
      write(null, open('b', 'q')),
      write(null, open('c', 'q')),
    ];
    const written = [];
    for (const step of steps) written.push(...(await store.commit([[step]])));
    expect(written).toEqual([true, false, true, false, true]);
  });

  test("a player's ratings are computed under lock, so matches that end together all count", async () => {
    const db = await database();
    const stores = [await connect(db), await connect(db)];
    const rate = (ratings) => ratings.map((rating) => ({ ...rating, matches: rating.matches + 1 }));
    const ending = (at) =>
      write(null, joined(open(at % 2 ? 'a' : 'b'), sitter({ id: at % 2 ? 'b' : 'a' }), 0), { rate });
    const written = await Promise.all(Array.from({ length: 20 }, (_, at) => stores[at % 2].commit([[ending(at)]])));
    expect(written.flat()).toEqual(Array(20).fill(true));
    expect(await stores[0].ratings('a')).toMatchObject([{ matches: 20 }]);
  });

  test('a failure shows its code and nothing of the row', async () => {
    const store = await connect();
    await store.addPlayer({ id: 'a', name: 'a' }, 'secret');
    const error = await store.addPlayer({ id: 'b', name: 'b' }, 'secret').catch((error) => error);
    expect(JSON.stringify([error, error.stack, error.cause])).toMatch(/^(?!.*secret).*(23505|SQLITE_CONSTRAINT)/);
  });
});
