// Stored matches, made without a database.
import { decide } from '../../src/backend/match/decide.ts';
import { createMatch } from '../../src/backend/match/seating.ts';
import { MatchView } from '../../src/backend/views/match-view.ts';
import { builtIn } from '../../src/core/index.ts';

export const join = (player) => ({ type: 'join', player, canShowGroup: true });
export const move = (player, round, gesture) => ({ type: 'move', player, round, gesture });
export const resign = (player) => ({ type: 'resign', player });

/** Each state of a match that `a` has made, with its view and a stamp, from before the first action to after the last. */
export function committedStates(actions, { id = 'match', format = { firstTo: 2 }, hostPlays } = {}) {
  const settings = { rules: 'classic', rulesId: 'one', ownRules: false, format, moveSeconds: 10, rated: false };
  const origin = { kind: 'invite', code: id };
  const states = [
    createMatch({ id, createdAt: 0, origin, request: null, owner: 'a', settings, waitMs: 99, hostPlays }, 0).match,
  ];
  for (const action of actions) states.push(decide(states.at(-1), action, 0, builtIn('classic')).match);
  return states.map((match, stamp) => ({
    match,
    stamp,
    view: new MatchView(match, (name) => ({ name, state: 'active' })),
    cause: 'own-commit',
  }));
}
