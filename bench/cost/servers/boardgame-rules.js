import core from 'boardgame.io/dist/cjs/core.js';
import { newGame, play } from './game.js';

export const duel = {
  name: 'duel',
  setup: newGame,
  disableUndo: true,
  turn: { activePlayers: core.ActivePlayers.ALL },
  playerView: ({ G }) => ({ ...G, pending: G.pending.map(Boolean) }),
  moves: {
    show: {
      move: ({ G, playerID }, move) => (play(G, Number(playerID), move) === 'refused' ? core.INVALID_MOVE : undefined),
      client: false,
      redact: true,
      // Without this, the second of two simultaneous moves is dropped.
      ignoreStaleStateID: true,
    },
  },
};
