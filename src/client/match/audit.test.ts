import { describe, expect, test } from 'vitest';
import { outcomeOf, pass } from '../../../test/support/network.ts';
import { connect, follow, scripted } from '../../../test/support/scripted-server.ts';
import { commitmentTo, decided, inRound, seat } from '../../../test/support/views.ts';

/** The house, in seat 2, has committed to a gesture. What it then plays is paper. */
function committed(round, gesture, { hasPlayerMoved = false, ...more } = {}) {
  const house = seat('house', { moved: true, commitment: commitmentTo('a', round, gesture) });
  return inRound('a', round, { seats: [seat('me', { moved: hasPlayerMoved }), house], ...more });
}

describe.each([
  ["a match's own socket", (client) => client],
  ['a session', async (client) => (await connect(client)).session],
])('on %s', (_, sourceOf) => {
  async function playFrom(makeView) {
    const { server, network, client } = scripted(() => [makeView()]);
    return { server, network, live: await follow(await sourceOf(client), 'a') };
  }

  test('each round in which the house keeps its commitment is verified', async () => {
    const { server, live } = await playFrom(() => committed(1, 'paper'));
    await server.change(committed(2, 'paper'), inRound('a', 3));
    expect(live.rounds).toEqual([decided(1, { verified: true }), decided(2, { verified: true })]);
  });

  test.each([
    ['another gesture', { gestures: ['rock', 'scissors'] }],
    ['no gesture', { gestures: ['rock', null] }],
    ['another salt', { salt: 'pepper' }],
    ['no salt', { salt: null }],
  ])('%s breaks the commitment, and the round is never shown', async (_, change) => {
    const { server, live } = await playFrom(() => committed(1, 'paper'));
    server.move.mockReturnValue(inRound('a', 2, { last: decided(1, change) }));
    const error = await outcomeOf(live.move('rock'));
    expect(error).toMatchObject({ code: 'broken-commitment', message: expect.stringContaining('round 1') });
    expect(live).toMatchObject({ error, online: false, rounds: [], match: { round: 1 } });
  });

  test('the house gains nothing by changing its commitment', async () => {
    const { server, live } = await playFrom(() => committed(1, 'rock'));
    await server.change(committed(1, 'paper', { version: 2 }), inRound('a', 2, { version: 3 }));
    expect(live.error.code).toBe('broken-commitment');
  });

  test('a commitment that is first seen after the player has moved proves nothing', async () => {
    const { server, live } = await playFrom(() => committed(1, 'paper', { hasPlayerMoved: true }));
    await server.change(inRound('a', 2));
    expect(live.rounds).toEqual([decided(1, { verified: false })]);
  });

  test('a round that was missed is checked too', async () => {
    const { server, network, live } = await playFrom(() => committed(1, 'rock'));
    server.store(inRound('a', 4));
    network.dropSockets();
    await pass(1000);
    expect(live.error.code).toBe('broken-commitment');
  });
});

test('the commitment in the view that a live match starts from counts', async () => {
  const { client } = scripted(() => [inRound('a', 2)]);
  expect((await follow(client, committed(1, 'rock'))).error.code).toBe('broken-commitment');
});
