const PREY = new Map([
  ['rock', 'scissors'],
  ['paper', 'rock'],
  ['scissors', 'paper'],
]);

export const newGame = () => ({ round: 1, scores: [0, 0], pending: [null, null], last: null });

/** The game that every peer plays: it checks a move, keeps it hidden, and decides the round once both are in. */
export function play(game, seat, { round, gesture }) {
  if (round !== game.round || !PREY.has(gesture) || game.pending[seat] !== null) return 'refused';
  game.pending[seat] = gesture;
  const [a, b] = game.pending;
  if (a === null || b === null) return 'pending';
  const winner = a === b ? null : PREY.get(a) === b ? 1 : 2;
  if (winner) game.scores[winner - 1]++;
  game.last = { round, gestures: [a, b], winner };
  game.pending = [null, null];
  game.round++;
  return 'decided';
}
