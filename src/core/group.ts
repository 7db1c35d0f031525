// Judges a group's round, in which every gesture is played against every other.
import { capitalize } from './names.ts';
import type { Rules } from './rules.ts';
import { type BySeat, type Seat, seatsWhere } from './seats.ts';

export interface GroupVerdict<Net = number> {
  /** Each seat's wins less its losses. */
  nets: Net[];
  /** The seats with the highest net, and those with the lowest. Both are empty when all nets are equal. */
  best: Seat[];
  worst: Seat[];
  reason: string;
}

/** How one gesture has fared against all the seats. */
interface Tally {
  gesture: string;
  wins: number;
  losses: number;
}

const MOST_NAMED = 3;

const netOf = ({ wins, losses }: Tally): number => wins - losses;

/** A seat with a null gesture has not played. It has no net, and the others are judged among themselves. */
export function judgeSeats(rules: Rules, gestures: BySeat<string | null>): GroupVerdict<number | null> {
  const played = gestures.map((gesture) => (gesture === null ? null : rules.index(gesture)));
  const tallies = tally(rules, played);
  const nets = played.map((index) => (index === null ? null : netOf(tallies.get(index) as Tally)));
  const ranked = [...tallies.values()].sort((a, b) => netOf(b) - netOf(a));
  const highest = netOf(ranked[0]);
  const lowest = netOf(ranked[ranked.length - 1]);
  const seatsWith = (wanted: number) => (highest === lowest ? [] : seatsWhere(nets, (net) => net === wanted));
  return { nets, best: seatsWith(highest), worst: seatsWith(lowest), reason: reasonFor(rules, ranked) };
}

/** Gestures are compared rather than seats, so the time is linear in the number of seats. */
function tally(rules: Rules, played: readonly (number | null)[]): Map<number, Tally> {
  const counts = new Map<number, number>();
  for (const index of played) if (index !== null) counts.set(index, (counts.get(index) ?? 0) + 1);

  const tallies = new Map<number, Tally>();
  // They go in the rule set's order, so that the order of the seats cannot change the reason.
  for (const index of [...counts.keys()].sort((a, b) => a - b)) {
    const own = { gesture: rules.gestures[index], wins: 0, losses: 0 };
    for (const [other, count] of counts) {
      const payoff = rules.payoff(index, other);
      if (payoff > 0) own.wins += count;
      if (payoff < 0) own.losses += count;
    }
    tallies.set(index, own);
  }
  return tallies;
}

/** `ranked` has each gesture that was shown, best first. */
function reasonFor(rules: Rules, ranked: Tally[]): string {
  const top = ranked[0];
  const bottom = ranked[ranked.length - 1];
  if (ranked.length <= 2) return rules.judge(top.gesture, bottom.gesture).reason;
  if (netOf(top) === netOf(bottom)) return 'Draw: every gesture wins as often as it loses';
  const level = (like: Tally) => ranked.filter((other) => netOf(other) === netOf(like));
  return capitalize(`${describe(level(top), 'best')}; ${describe(level(bottom), 'worst')}`);
}

/** For gestures that have the same net. */
function describe(level: Tally[], how: 'best' | 'worst'): string {
  const [first] = level;
  if (level.length === 1) return `${first.gesture} does ${how}, winning ${first.wins} and losing ${first.losses}`;
  const names = level.map(({ gesture }) => gesture);
  const named = names.length > MOST_NAMED ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  const margin = `${Math.abs(netOf(first))} more than they ${how === 'best' ? 'lose' : 'win'}`;
  const list = `${named.slice(0, -1).join(', ')} and ${named.at(-1)}`;
  return `${list} do ${how}, ${how === 'best' ? 'winning' : 'losing'} ${margin}`;
}
