import { useList, useLoad } from '../hooks.ts';
import { More, Problem } from '../parts/fields.tsx';
import { MatchList } from '../parts/match-list.tsx';
import { client, ifPlayer } from '../session.ts';

export function Me() {
  const { value: me, problem } = useLoad(() => ifPlayer(() => client.me()), []);
  const matches = useList((cursor) => ifPlayer(() => client.listMatches({ cursor, limit: 20 })));
  return (
    <>
      <h1>
        <bdi>{me?.name ?? 'You'}</bdi>
      </h1>
      <Problem text={problem ?? matches.problem} />
      {me === null && (
        <p class="card">
          You have no matches here yet. <a href="#/">Play a round</a> to start your record.
        </p>
      )}
      {me && (
        <>
          <section class="card" aria-label="Record">
            <dl class="record">
              {Object.entries({ Won: me.wins, Lost: me.losses, Drawn: me.draws }).map(([label, count]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{count}</dd>
                </div>
              ))}
            </dl>
            {me.ratings.map(({ rules, rating, deviation }) => (
              <p key={rules} class="quiet">
                Rated {Math.round(rating)} ± {Math.round(deviation)} in {rules}.
              </p>
            ))}
          </section>
          <section class="card">
            <h2>Your matches</h2>
            <MatchList matches={matches.items ?? []} />
            <More onClick={matches.more} />
          </section>
        </>
      )}
    </>
  );
}
