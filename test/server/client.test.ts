// What only a real process can show. The client's other tests are beside its source.
import { expect, onTestFinished, test } from 'vitest';
import { isMyTurn } from '../../src/client/index.ts';
import { serve, sqlite } from '../support/backend.ts';

test('both kinds of live match play on through kill -9, resending their moves and checking every commitment', async () => {
  const db = await sqlite();
  const server = await serve(db);
  const player = await server.player();
  const session = player.connect();
  onTestFinished(session.close);
  await session.ready();
  const lives = [];
  for (const source of [player, session]) {
    const live = source.live(await source.createMatch({ bot: 'champion', rounds: 6 }));
    onTestFinished(live.close);
    for (const round of [1, 2]) await live.move('rock', round);
    lives.push(live);
  }

  await server.stop('SIGKILL');
  const playing = Promise.all(
    lives.map(async (live) => {
      for await (const match of live) if (isMyTurn(match)) await live.move('rock');
    }),
  );
  await Promise.all(lives.map((live) => live.until(() => !live.online)));
  await serve(db, [], { port: server.port });
  await playing;
  for (const live of lives) {
    expect(live.rounds.map(({ round, verified }) => verified && round)).toEqual([1, 2, 3, 4, 5, 6]);
  }
});
