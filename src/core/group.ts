// A group, which plays until one seat is left. In each round, every gesture is played against every other.
import { MAX_ROUNDS } from './format.ts';
import { capitalize } from './names.ts';
import type { Rules } from './rules.ts';
import { type BySeat, type Seat, seatsWhere } from './seats.ts';
import {
  changed,
  type MatchState,
  moversIn,
  type OutBy,
  type Result,
  type Round,
  type Scoring,
  withPending,
} from './state.ts';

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

export const GROUP: Scoring = {
  start(format) {
    const each = <T>(value: T): T[] => Array(format.seats).fill(value);
    return { format, round: 1, scores: each(0), pending: each(null), out: each(null), result: null };
  },
  judge(rules, round, gestures) {
    const { nets, best, reason } = judgeSeats(rules, gestures);
    const movers = moversIn(gestures);
    if (movers.length === 1) return { round, gestures, nets, winner: movers[0], reason: 'Nobody else moved' };
    return { round, gestures, nets, winner: best.length === 1 ? best[0] : null, reason };
  },
  afterRound: narrowDown,
  afterResignation,
  afterRemoval: (match, seat) => dropOut(match, seat, 'removal'),
  resultOfTimeout: () => null,
  noWinner: (by) => ({ winner: null, loser: null, by }),
};

/** Keeps in those who rank highest, or to pick a loser, lowest. A seat that has not moved ranks below all that have. */
function narrowDown(match: MatchState, { nets = [] }: Round): MatchState {
  const seats = seatsIn(match);
  const rankOf = (seat: Seat) => nets[seat - 1] ?? -Infinity;
  const ranks = seats.map(rankOf);
  const rankToStay = match.format.pick === 'winner' ? Math.max(...ranks) : Math.min(...ranks);
  const staying = seats.filter((seat) => rankOf(seat) === rankToStay);

  const after = putOut(match, (seat) => {
    if (rankOf(seat) === rankToStay) return null;
    return nets[seat - 1] === null ? 'timeout' : 'score';
  });
  const by = ranks.includes(-Infinity) ? 'timeout' : 'score';
  if (staying.length === 1) return withPick(after, by);
  return match.round === MAX_ROUNDS ? changed(after, { result: GROUP.noWinner(by) }) : after;
}

/** Whoever resigns is the loser, if one is wanted. */
function afterResignation(match: MatchState, seat: Seat): MatchState {
  if (match.format.pick === 'winner') return dropOut(match, seat, 'resignation');
  const withOthersSafe = putOut(match, (other) => (other === seat ? null : 'score'));
  return withPick(withOthersSafe, 'resignation');
}

/** The seat goes out in the middle of a round, and its gesture is never shown. */
function dropOut(match: MatchState, seat: Seat, why: OutBy): MatchState {
  const without = withSeatOut(withPending(match, seat, null), seat, why);
  return seatsIn(without).length === 1 ? withPick(without, 'resignation') : without;
}

/** It does not end the group, so at the start it is for one that has two seats besides. */
export const withSeatOut = (match: MatchState, seat: Seat, why: OutBy): MatchState =>
  putOut(match, (other) => (other === seat ? why : null));

const seatsIn = ({ out = [] }: MatchState): Seat[] => seatsWhere(out, (round) => round === null);

/** Each seat that is still in goes out, in the open round, if `whyOut` gives a reason. */
function putOut(match: MatchState, whyOut: (seat: Seat) => OutBy | null): MatchState {
  const { out: before = [], outBy: reasonsBefore } = match;
  const outBy = before.map((round, at) => (round === null ? whyOut(at + 1) : (reasonsBefore?.[at] ?? null)));
  const out = before.map((round, at) => round ?? (outBy[at] ? match.round : null));
  return changed(match, { out, outBy });
}

/** Ends a group that has one seat left in. */
function withPick(match: MatchState, by: Result['by']): MatchState {
  const [picked] = seatsIn(match);
  const result = match.format.pick === 'winner' ? { winner: picked, loser: null } : { winner: null, loser: picked };
  return changed(match, { result: { ...result, by } });
}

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
