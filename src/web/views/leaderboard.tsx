import { useList, useLoad } from '../hooks.ts';
import { More, Problem } from '../parts/controls.tsx';
import { RuleSetView } from '../parts/fields.tsx';
import { client, ifPlayer, player, visitor } from '../player.ts';
import { standing } from '../words.ts';

export const Leaderboard = ({ name }: { name?: string }) => (
  <RuleSetView title="Leaderboard" name={name} Body={Leaders} />
);

function Leaders({ rules }: { rules: string }) {
  const { items, more, problem } = useList((cursor) => visitor.leaderboard(rules, { cursor, limit: 50 }));
  const me = useLoad(() => ifPlayer(() => client.me()), [player.value?.id]).value;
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
                <tr key={id} aria-current={id === player.value?.id}>
                  <td>{rank}</td>
                  <th scope="row">
                    <bdi>{name}</bdi>
                    {id === player.value?.id && ' (you)'}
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
          <More onClick={more} />
          <p class="quiet">
            Points are the rating, shown below them, less twice its uncertainty. A rating is provisional while that is
            over 110.
          </p>
        </>
      )}
    </section>
  );
}
