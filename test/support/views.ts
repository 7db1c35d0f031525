// Views for a scripted server to show, with the fields that the client reads. They are for the player "me", in seat 1.
import { createHash } from 'node:crypto';

export const now = () => new Date().toISOString();

export const seat = (id, more = {}) => ({ id, moved: false, out: null, commitment: null, away: false, ...more });

/** Its clock is too long for the client to send pings. */
export const playing = (id, version = 1, more = {}) => ({
  id,
  version,
  status: 'playing',
  origin: 'invite',
  createdAt: now(),
  finishedAt: null,
  pick: null,
  moveSeconds: 300,
  seats: [seat('me'), seat('rival')],
  reservedFor: null,
  round: 1,
  last: null,
  you: { seat: 1, gesture: null },
  ...more,
});

export const waiting = (id, version = 1, more = {}) =>
  playing(id, version, { status: 'waiting', round: 0, seats: [seat('me'), seat(null)], ...more });

export const challenge = (id, version = 1, more = {}) =>
  waiting(id, version, { you: null, reservedFor: { id: 'me' }, seats: [seat('rival'), seat(null)], ...more });

/** It has finished at this moment. */
export const finished = (id, version = 9, more = {}) =>
  playing(id, version, { status: 'finished', finishedAt: now(), ...more });

/** A group that waits with these players in it, who need not include "me". */
export function group(id, version, players) {
  const you = players.includes('me') ? { seat: players.indexOf('me') + 1, gesture: null } : null;
  return waiting(id, version, { pick: 'winner', seats: players.map((player) => seat(player)), you });
}

/** A decided round, in which seat 2 has played paper. */
export const decided = (round, more = {}) => ({ round, gestures: ['rock', 'paper'], salt: 'salt', ...more });

/** A match in which the rounds before `round` have been decided. */
export const inRound = (id, round, more = {}) =>
  playing(id, round, { round, last: round > 1 ? decided(round - 1) : null, ...more });

/** The formula is that of docs/clients.md, so that it does not share a fault with the client's. */
export const commitmentTo = (id, round, gesture) =>
  createHash('sha256').update(`${id}:${round}:${gesture}:salt`).digest('hex');
