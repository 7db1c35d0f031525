import { More, Problem } from '../components/controls.tsx';
import { RuleSetScreen } from '../components/fields.tsx';
import { useList } from '../hooks.ts';
import { playerId } from '../state/player.ts';
import { profile } from '../state/profile.ts';
import { visitor } from '../state/server.ts';
import { standing } from '../words/match.ts';
import { nameOfPerson } from '../words/names.ts';

const POLL_MS = 5000;

export const LeaderboardScreen = ({ name }: { name?: string }) => (
  <RuleSetScreen title="Leaderboard" name={name} Body={Leaders} />
);

function Leaders({ rules }: { rules: string }) {
  async function loadPage(cursor?: string) {
    // The player's own place changes with everyone else's, so the two are read together.
    const [page] = await Promise.all([visitor.leaderboard(rules, { cursor, limit: 50 }), cursor ?? profile.refresh()]);
    return page;
  }
  const { items, more, problem } = useList(loadPage, { pollMs: () => POLL_MS });
  const me = profile.loaded.value;
  const own = me?.ratings.find((rating) => rating.rules === rules);
  return (
    <section class="card" aria-label="Ratings">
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
                    <bdi>{nameOfPerson({ name })}</bdi>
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
      <Problem text={problem} />
    </section>
  );
}
