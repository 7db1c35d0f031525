import { useState } from 'preact/hooks';
import type { Match, Stats } from '../../client/index.ts';
import { opponentOf } from '../../client/words.ts';
import { useLoad } from '../hooks.ts';
import { offeredRuleSet } from '../state/choices.ts';
import { client, ifPlayer } from '../state/session.ts';
import { nameOfOpponent } from '../words/names.ts';
import { chartCoverageOf, habitOf, MOST_MATCHES, recordOf, roundsOf, streakOf } from '../words/statistics.ts';
import { Action } from './controls.tsx';
import { Hand } from './hand.tsx';

const MOST_BARS = 15;

/** What the player's latest matches say about them. */
export function Statistics({ stats }: { stats: Stats }) {
  if (stats.matches === 0) return null;
  const facts = {
    'Against people': recordOf(stats.people),
    'Against bots': recordOf(stats.bots),
    Streak: streakOf(stats),
  };
  // The rule set that the habit is about has the most rounds, and comes first.
  const ruleSets = [...new Set([stats.habitRules ?? [], stats.gestures.map(({ rules }) => rules)].flat())];
  return (
    <section class="card">
      <h2>Your last {MOST_MATCHES} matches</h2>
      {stats.matches < MOST_MATCHES && <p class="quiet">You have finished {stats.matches} so far.</p>}
      <dl class="facts">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {ruleSets.length > 0 && <p class="quiet">{chartCoverageOf(stats)}</p>}
      {ruleSets.map((rules) => (
        <Chart
          key={rules}
          rules={rules}
          gestures={stats.gestures.filter((gesture) => gesture.rules === rules)}
          habit={rules === stats.habitRules ? habitOf(stats) : undefined}
        />
      ))}
    </section>
  );
}

interface ChartProps {
  rules: string;
  gestures: Stats['gestures'];
  habit: string | undefined;
}

/** A bar for each gesture that was played in one rule set. Its solid part is the rounds that were won. */
function Chart({ rules, gestures, habit }: ChartProps) {
  const [most, setMost] = useState(MOST_BARS);
  const widthOf = (count: number) => ({ width: `${(100 * count) / gestures[0].played}%` });
  return (
    <>
      <h3>{roundsOf(rules, gestures)}</h3>
      <ul class="chart" aria-label={`Gestures played and won in ${rules}`}>
        {gestures.slice(0, most).map(({ gesture, played, won }) => (
          <li key={gesture}>
            <Hand gesture={gesture} emoji={offeredRuleSet(rules)?.emoji} />
            <span class="bar-label">
              <bdi>{gesture}</bdi>
              <span class="quiet">
                {played} played, {won} won
              </span>
            </span>
            <span class="bar">
              <span class="bar-won" style={widthOf(won)} />
              <span class="bar-rest" style={widthOf(played - won)} />
            </span>
          </li>
        ))}
      </ul>
      {gestures.length > most && (
        <Action onClick={() => setMost(Infinity)}>
          These are the {most} most played. Show all {gestures.length}
        </Action>
      )}
      {habit && <p>{habit}</p>}
    </>
  );
}

/** For the end of a match against a person. It has its room before it has come, so nothing below it moves. */
export function HeadToHead({ match }: { match: Match }) {
  const opponent = opponentOf(match);
  const { value: stats } = useLoad(() => ifPlayer(() => client.stats({ opponent: opponent.id ?? '' })), [opponent.id]);
  return (
    <p class="caption about">
      {stats && stats.matches > 0 && (
        <>
          Head to head with <bdi>{nameOfOpponent(match)}</bdi>: {recordOf(stats.people)}
          {stats.matches === MOST_MATCHES && `, in your last ${MOST_MATCHES} matches against them`}.
          {match.ownRules && ' This match is not among them.'}
        </>
      )}
    </p>
  );
}
