// What a player's latest matches say about them. It is all worked out when it is asked for, so it adds nothing to a move,
// and from a fixed number of matches and rounds, so it costs the same however much they have played.
import { clearestHabitIn, type Stretch } from '../../analysis/habit.ts';
import type * as wire from '../../protocol/types.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import { isId } from '../ids.ts';
import type { Sources } from '../ledger/working-set.ts';
import { botOf, decidedRounds, type MatchRecord, seatOf } from '../match/record.ts';
import { readRounds } from '../match/stored-rounds.ts';
import { meetingKey, outcomeOf, type SeatOutcome } from '../results/history.ts';
import { showPlayer } from '../views/player.ts';
import { decodeInSpareTime } from './paging.ts';

const MOST_MATCHES = 100;
const MOST_ROUNDS = 1000;

/** A match, with the index of the player's seat in it. */
interface Played {
  match: MatchRecord;
  at: number;
}

export async function statisticsOf(
  sources: Sources,
  player: string,
  opponent: string | undefined,
): Promise<wire.Stats> {
  const played = await latestMatches(sources, player, opponent);
  const stretches = await newestRounds(sources, played);
  const habitRules = mostPlayedRules(stretches);
  return {
    matches: played.length,
    people: tally(outcomesOf(played.filter(({ match }) => botOf(match) === null))),
    bots: tally(outcomesOf(played.filter(({ match }) => botOf(match) !== null))),
    streak: streakOf(outcomesOf(played)),
    gestures: countGestures(stretches),
    habit: clearestHabitIn(stretches.filter(({ rules }) => rules.name === habitRules)),
    habitRules,
    opponents: await opponentsIn(sources, played),
  };
}

/** The last to have finished is first. */
async function latestMatches({ store }: Sources, player: string, opponent: string | undefined): Promise<Played[]> {
  // Text that is no id has no matches, and may hold characters that the database would refuse.
  if (opponent !== undefined && !isId(opponent)) return [];
  const rows = await (opponent === undefined
    ? store.matches.latestCounted(player, MOST_MATCHES)
    : store.matches.latestMeetings(meetingKey(player, opponent), MOST_MATCHES));
  const matches = (await decodeInSpareTime(rows)).sort(lastFinishedFirst).slice(0, MOST_MATCHES);
  return matches.flatMap((match) => {
    const seat = seatOf(match, player);
    return seat ? [{ match, at: seat - 1 }] : [];
  });
}

function lastFinishedFirst(a: MatchRecord, b: MatchRecord): number {
  // A match that ended under data format 1 does not say when.
  const endOf = ({ finishedAt, createdAt }: MatchRecord) => finishedAt ?? createdAt / 1000;
  return endOf(b) - endOf(a) || b.finishOrder - a.finishOrder || b.createdAt - a.createdAt;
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

const outcomesOf = (played: Played[]): SeatOutcome[] => played.map(({ match, at }) => outcomeOf(match, at));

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

/** It goes by name, as `gestures` does, so every version of a rule set counts. Of equals, the latest is taken. */
function mostPlayedRules(stretches: Stretch[]): string | null {
  const rounds = new Map<string, number>();
  for (const { rules, turns } of stretches) {
    if (turns.length > 0) rounds.set(rules.name, (rounds.get(rules.name) ?? 0) + turns.length);
  }
  const most = Math.max(...rounds.values());
  return [...rounds.keys()].find((name) => rounds.get(name) === most) ?? null;
}

async function opponentsIn({ directory }: Sources, played: Played[]): Promise<wire.Stats['opponents']> {
  const against = new Map<string, SeatOutcome[]>();
  for (const { match, at } of played) {
    const { kind, id } = match.seats[1 - at];
    if (kind === 'player') against.set(id, [...(against.get(id) ?? []), outcomeOf(match, at)]);
  }
  const identityOf = await directory.identities([...against.keys()]);
  return [...against].map(([id, results]) => ({ ...showPlayer(id, identityOf(id)), ...tally(results) }));
}
