import { useList } from '../hooks.ts';
import { More, Problem, RulesChoice } from '../parts/fields.tsx';
import { client, session } from '../session.ts';

export const Leaderboard = ({ rules }: { rules: string }) => (
  <>
    <div class="title">
      <h1>Leaderboard</h1>
      <RulesChoice view="leaderboard" value={rules} />
    </div>
    <Leaders key={rules} rules={rules} />
  </>
);

function Leaders({ rules }: { rules: string }) {
  const { items, more, problem } = useList((cursor) => client.leaderboard(rules, { cursor, limit: 50 }));
  return (
    <section class="card" aria-label="Ratings">
      <Problem text={problem} />
      {items?.length === 0 && <p class="quiet">Nobody is rated here yet. Finish a quick match to be the first.</p>}
      {items && items.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Rank</th>
              <th>Player</th>
              <th>Points</th>
              <th>Matches</th>
            </tr>
          </thead>
          <tbody>
            {items.map(({ id, name, rank, points, rating, deviation, matches }) => (
              <tr key={id}>
                <td>{rank}</td>
                <th scope="row">
                  <bdi>{name}</bdi>
                  {id === session.player?.id && ' (you)'}
                </th>
                <td class="figure">
                  {points}
                  <br />
                  <small>
                    {Math.round(rating)} ± {Math.round(deviation)}
                  </small>
                </td>
                <td>{matches}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {items && items.length > 0 && (
        <p class="quiet">Points are the rating, shown below them, less twice its uncertainty.</p>
      )}
      <More onClick={more} />
    </section>
  );
}
