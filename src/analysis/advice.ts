// What to tell a designer whose game cannot be balanced by turning pairs round.
import { listOf } from '../core/list-words.ts';
import type { Rules } from '../core/rules.ts';
import { MOST_REBALANCED, oddGestures } from './rebalance.ts';

const MOST_NAMED = 6;

/** Why `rebalance` has no answer, and what would help. `mostGestures` is how many the designer may have. */
export function whatWouldHelp(rules: Rules, mostGestures = Infinity): string {
  const { length } = rules.gestures;
  const odd = oddGestures(rules);
  if (odd.length === 0)
    return `Turning pairs round could balance it, but the fewest are worked out only up to ${MOST_REBALANCED} gestures.`;

  const hasNoDraws = 2 * rules.wins.length === length * (length - 1);
  const mayAdd = length < mostGestures;
  if (hasNoDraws) {
    const why = `With ${length} gestures and no draws, each has an odd number of rivals, so it cannot beat exactly half.`;
    const resize = [mayAdd && 'add one more gesture', length > 2 && 'remove one'].filter(Boolean).join(' or ');
    return `${why} To mend that, ${resize}, or let each gesture draw with one other.`;
  }
  const why = `No turning round can do it, since ${listOf(odd, MOST_NAMED)} each have an odd number of pairs that are not draws.`;
  const [first, second] = odd;
  const isDraw = rules.payoff(rules.index(first), rules.index(second)) === 0;
  const change = isDraw ? `give ${first} against ${second} a winner` : `make ${first} against ${second} a draw`;
  const andSoOn = odd.length > 2 ? ', and change a pair likewise for each two of the others' : '';
  const orAdd = mayAdd ? ' Or add one more gesture, which draws with all but those.' : '';
  return `${why} To mend that, ${change}${andSoOn}.${orAdd}`;
}
