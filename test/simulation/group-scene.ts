// A scene with a group in it, for the stories about its races and its later games.
import { done, scene } from './scene.ts';

/** A waiting group. Each request takes the node first, and gives a promise that the test must let time pass for. */
export async function evening(size, settings = {}) {
  const cluster = await scene({ matchLimit: Infinity });
  const { on, player, move, match } = cluster;
  const players = [];
  while (players.length < size) players.push(await player());
  const [host] = players;
  const { id } = await done(on(0).matches.create(host.as[0], { pick: 'winner', ...settings }));
  const { code } = match(id).origin;

  const find = (node) => on(node).matches.idWithInvite(code);
  const join = async (node, { as }) => on(node).matches.join(as[node], await find(node), true);
  const act = (node, type, { as }, game) => on(node).matches.act(type, as[node], game);
  const rematch = (node, { as }, game) => on(node).matches.rematch(as[node], game);
  const remove = (node, game, removed) => on(node).matches.remove(host.as[node], game, removed.id);
  const seated = (game) => match(game).seats.map((seat) => players.find((one) => one.id === seat.id));

  /** Starts a game if it is waiting, and plays it to its end. */
  async function play(game) {
    await done(act(0, 'start', seated(game)[0], game));
    const stillIn = seated(game).filter((_, at) => match(game).state.out[at] === null);
    await done(Promise.all(stillIn.map((one, at) => move(at % 2, one, game, at === 0 ? 'paper' : 'rock'))));
  }

  for (const guest of players.slice(1)) await done(join(1, guest));
  return { ...cluster, players, host, id, find, join, act, rematch, remove, seated, play };
}

/** Sends two requests, to one node each, with this much of a head start for the first. Gives what each came to. */
export async function race(leadMs, first, second) {
  const outcome = (request) =>
    request().then(
      ({ id }) => id,
      ({ code }) => code,
    );
  const after = (ms, request) => new Promise((resolve) => setTimeout(resolve, ms)).then(() => outcome(request));
  return done(Promise.all([after(Math.max(0, -leadMs), first), after(Math.max(0, leadMs), second)]));
}
