import { More, Problem } from '../components/controls.tsx';
import { RuleSetScreen } from '../components/fields.tsx';
import { useList, useLoad } from '../hooks.ts';
import { finishCount } from '../state/endings.ts';
import { playerId } from '../state/player.ts';
import { visitor } from '../state/server.ts';
import { client, ifPlayer } from '../state/session.ts';
import { standing } from '../words/match.ts';

export const LeaderboardScreen = ({ name }: { name?: string }) => (
  <RuleSetScreen title="Leaderboard" name={name} Body={Leaders} />
);

function Leaders({ rules }: { rules: string }) {
  const loadPage = (cursor?: string) => visitor.leaderboard(rules, { cursor, limit: 50 });
  const { items, more, problem } = useList(loadPage, finishCount.value);
  const me = useLoad(() => ifPlayer(() => client.me()), [playerId.value], finishCount.value).value;
  const own = me?.ratings.find((rating) => rating.rules === rules);
  return (
    <section class="card" aria-label="Ratings">
      <Problem text={problem} />
      {items?.length === 0 && <p class="quiet">Nobody is rated here yet. Finish a quick match to be the first.</p>}
      {items && items.length > 0 && (
        <>
          <p>{own ? standing(own) : 'Finish a quick match to get a place here.'}</p>
          <table class="leaders">
            <thead>
              <tr>
                <th>Rank</th>
                <th>Player</th>
                <th>Points</th>
              </tr>
            </thead>
            <tbody>
              {items.map(({ id, name, rank, points, rating, deviation, matches, provisional }) => (
                <tr key={id} aria-current={id === playerId.value}>
                  <td>{rank}</td>
                  <th scope="row">
                    <bdi>{name}</bdi>
                    {id === playerId.value && ' (you)'}
                    <small>
                      {matches} {matches === 1 ? 'match' : 'matches'}
                      {provisional && ', provisional'}
                    </small>
                  </th>
                  <td class="figure">
                    {points}
                    <small>
                      {Math.round(rating)} ± {Math.round(deviation)}
                    </small>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <More {...more} />
          <p class="quiet">
            Points are the rating, shown below them, less twice its uncertainty. A rating is provisional while that is
            over 110.
          </p>
        </>
      )}
    </section>
  );
}
