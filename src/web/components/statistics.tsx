import type { Match, Stats } from '../../client/index.ts';
import { opponentOf } from '../../client/words.ts';
import { useLoad } from '../hooks.ts';
import { offeredRuleSet } from '../state/choices.ts';
import { client, ifPlayer } from '../state/session.ts';
import { Hand } from './hand.tsx';

const MOST_BARS = 7;

const recordOf = ({ wins, losses, draws }: Stats['people']) => `${wins} won, ${losses} lost, ${draws} drawn`;

function streakOf({ streak }: Stats): string {
  if (streak === 0) return 'none';
  const [one, several] = streak > 0 ? ['win', 'wins'] : ['loss', 'losses'];
  return Math.abs(streak) === 1 ? `1 ${one}` : `${Math.abs(streak)} ${several} in a row`;
}

/** What the player's latest matches say about them. */
export function Statistics({ stats }: { stats: Stats }) {
  if (stats.matches === 0) return null;
  const facts = {
    'Against people': recordOf(stats.people),
    'Against bots': recordOf(stats.bots),
    Streak: streakOf(stats),
  };
  return (
    <section class="card">
      <h2>Your last 100 matches</h2>
      {stats.matches < 100 && <p class="quiet">You have finished {stats.matches} so far.</p>}
      <dl class="facts">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Chart gestures={stats.gestures} />
      <p>{stats.habit ? `Your clearest habit: ${stats.habit}.` : 'No habit of yours stands out from chance.'}</p>
    </section>
  );
}

/** A bar for each of the gestures that are played most. Its solid part is the rounds that were won. */
function Chart({ gestures }: Pick<Stats, 'gestures'>) {
  if (gestures.length === 0) return null;
  const shown = gestures.slice(0, MOST_BARS);
  const hasSeveralRuleSets = shown.some(({ rules }) => rules !== shown[0].rules);
  const widthOf = (count: number) => ({ width: `${(100 * count) / shown[0].played}%` });
  return (
    <ul class="chart" aria-label="Gestures played and won">
      {shown.map(({ rules, gesture, played, won }) => (
        <li key={`${rules} ${gesture}`}>
          <Hand gesture={gesture} emoji={offeredRuleSet(rules)?.emoji} />
          <span>
            <bdi>{gesture}</bdi> {hasSeveralRuleSets && <span class="quiet">in {rules}</span>}
          </span>
          <span class="quiet">
            {played} played, {won} won
          </span>
          <span class="bar">
            <span class="bar-won" style={widthOf(won)} />
            <span class="bar-rest" style={widthOf(played - won)} />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** For the end of a match against a person. */
export function HeadToHead({ match }: { match: Match }) {
  const { id, name } = opponentOf(match);
  const { value: stats } = useLoad(() => ifPlayer(() => client.stats({ opponent: id ?? '' })), [id]);
  if (!stats || stats.matches === 0) return null;
  return (
    <p class="caption">
      Head to head with <bdi>{name}</bdi>: {recordOf(stats.people)}
      {stats.matches === 100 && ', in your last 100 matches'}.
    </p>
  );
}
