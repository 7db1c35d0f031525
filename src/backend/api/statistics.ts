// What a player's latest matches say about them. It is all worked out when it is asked for, so it adds nothing to a move,
// and from a fixed number of matches and rounds, so it costs the same however much they have played.
import { clearestHabit, type Turn } from '../../analysis/habit.ts';
import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import { isId } from '../ids.ts';
import type { Sources } from '../ledger/working-set.ts';
import { botOf, decidedRounds, type MatchRecord, seatOf } from '../match/record.ts';
import { readRounds } from '../match/stored-rounds.ts';
import { meetingKey, outcomeOf, type SeatOutcome } from '../results/history.ts';
import { decodeInSpareTime } from './paging.ts';

const MOST_MATCHES = 100;
const MOST_ROUNDS = 1000;

/** A match, with the index of the player's seat in it. */
interface Played {
  match: MatchRecord;
  at: number;
}

/** Some of a match's rounds, oldest first. */
interface Stretch {
  rules: Rules;
  turns: Turn[];
}

export async function statisticsOf(
  sources: Sources,
  player: string,
  opponent: string | undefined,
): Promise<wire.Stats> {
  const played = await latestMatches(sources, player, opponent);
  const stretches = await newestRounds(sources, played);
  const outcomes = (wanted: Played[]) => wanted.map(({ match, at }) => outcomeOf(match, at));
  return {
    matches: played.length,
    people: tally(outcomes(played.filter(({ match }) => botOf(match) === null))),
    bots: tally(outcomes(played.filter(({ match }) => botOf(match) !== null))),
    streak: streakOf(outcomes(played)),
    gestures: countGestures(stretches),
    habit: habitIn(stretches),
  };
}

/** The latest to have started is first. They are found by when they were made, which is what the indexes have. */
async function latestMatches({ store }: Sources, player: string, opponent: string | undefined): Promise<Played[]> {
  // Text that is no id has no matches, and may hold characters that the database would refuse.
  if (opponent !== undefined && !isId(opponent)) return [];
  const rows = await (opponent === undefined
    ? store.matches.latestCounted(player, MOST_MATCHES)
    : store.matches.latestMeetings(meetingKey(player, opponent), MOST_MATCHES));
  const startOf = ({ startedAt, createdAt }: MatchRecord) => startedAt ?? Math.floor(createdAt / 1000);
  const matches = (await decodeInSpareTime(rows)).sort((a, b) => startOf(b) - startOf(a));
  return matches.flatMap((match) => {
    const seat = seatOf(match, player);
    return seat ? [{ match, at: seat - 1 }] : [];
  });
}

/** A stretch for each match, newest first, until there are enough rounds. */
async function newestRounds({ store, catalog }: Sources, played: Played[]): Promise<Stretch[]> {
  const wanted: (Played & { skip: number })[] = [];
  let roundsLeft = MOST_ROUNDS;
  for (const { match, at } of played) {
    if (roundsLeft <= 0) break;
    wanted.push({ match, at, skip: Math.max(0, decidedRounds(match) - roundsLeft) });
    roundsLeft -= decidedRounds(match);
  }
  const rounds = await Promise.all(wanted.map(({ match, skip }) => readRounds(store, match, skip)));

  const stretches: Stretch[] = [];
  for (const [place, { match, at }] of wanted.entries()) {
    // A rule set that is no longer on offer may have to be built.
    if (!hasSpareTime()) await spareTime();
    const rules = await catalog.byId(match.rulesId);
    const indexOf = (gesture: string | null) => rules.index(gesture as string);
    const turns = rounds[place].map((round) => ({ mine: indexOf(round[at]), theirs: indexOf(round[1 - at]) }));
    stretches.push({ rules, turns });
  }
  return stretches;
}

function tally(outcomes: SeatOutcome[]): wire.Stats['people'] {
  const count = (wanted: SeatOutcome) => outcomes.filter((outcome) => outcome === wanted).length;
  return { wins: count('win'), losses: count('loss'), draws: count('draw') };
}

/** `outcomes` are newest first. */
function streakOf(outcomes: SeatOutcome[]): number {
  const [latest] = outcomes;
  if (latest === undefined || latest === 'draw') return 0;
  const firstOther = outcomes.findIndex((outcome) => outcome !== latest);
  const length = firstOther < 0 ? outcomes.length : firstOther;
  return latest === 'win' ? length : -length;
}

function countGestures(stretches: Stretch[]): wire.Stats['gestures'] {
  const counts = new Map<string, wire.Stats['gestures'][number]>();
  for (const { rules, turns } of stretches) {
    for (const { mine, theirs } of turns) {
      const gesture = rules.gestures[mine];
      const key = `${rules.name}\n${gesture}`;
      const count = counts.get(key) ?? { rules: rules.name, gesture, played: 0, won: 0 };
      counts.set(key, count);
      count.played++;
      if (rules.payoff(mine, theirs) > 0) count.won++;
    }
  }
  const byName = [...counts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, count]) => count);
  return byName.sort((a, b) => b.played - a.played);
}

/** A rule set may have been published again since. An older version's matches are taken only if it is the same game. */
function habitIn(stretches: Stretch[]): string | null {
  const [latest] = stretches;
  if (!latest) return null;
  const alike = stretches.filter(({ rules }) => isSameGame(rules, latest.rules));
  return clearestHabit(
    latest.rules,
    alike.map(({ turns }) => turns),
  );
}

function isSameGame(one: Rules, other: Rules): boolean {
  if (one === other) return true;
  const hasSameGestures = one.name === other.name && one.gestures.join('\n') === other.gestures.join('\n');
  return hasSameGestures && one.payoffs.every((payoff, at) => payoff === other.payoffs[at]);
}
