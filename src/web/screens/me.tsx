import { useState } from 'preact/hooks';
import type { Profile } from '../../client/index.ts';
import { Account, PrivateLink } from '../components/account.tsx';
import { Action, More, Outcome, Problem } from '../components/controls.tsx';
import { SignUpClosed } from '../components/fields.tsx';
import { MatchLink } from '../components/match-link.tsx';
import { Opponents } from '../components/opponents.tsx';
import { Statistics } from '../components/statistics.tsx';
import { useList, useLoad } from '../hooks.ts';
import { openMatches } from '../state/matches.ts';
import { isShutOut, player, type StoredPlayer } from '../state/player.ts';
import { profile } from '../state/profile.ts';
import { client, ifPlayer, isBanned } from '../state/session.ts';
import { standing } from '../words/match.ts';

export function MeScreen() {
  const [wasErased, setErased] = useState(false);
  const me = player.value;
  return (
    <>
      <h1>
        <bdi>{me?.name ?? 'You'}</bdi>
      </h1>
      {me ? <Somebody key={me.id} me={me} onErased={() => setErased(true)} /> : <Nobody wasErased={wasErased} />}
    </>
  );
}

/** The totals are read again with the statistics, so that the two agree. */
const loadStats = () => ifPlayer(() => Promise.all([client.stats(), profile.refresh()]).then(([stats]) => stats));

function Somebody({ me, onErased }: { me: StoredPlayer; onErased(): void }) {
  const { value: stats, problem } = useLoad(loadStats, [isBanned.value], { revision: me.token });
  const totals = profile.loaded.value;
  const hasFigures = stats && totals;
  const whyNone = problem ?? profile.loaded.problem;
  // Nothing is drawn until both have come or failed, so that neither pushes the buttons below it about.
  if (!hasFigures && !whyNone) return null;
  return (
    <>
      {hasFigures ? (
        <>
          <Tally totals={totals} />
          <Opponents stats={stats} />
          <Statistics stats={stats} />
        </>
      ) : (
        <Problem text={whyNone} />
      )}
      <PrivateLink player={me} />
      <Account name={me.name} onErased={onErased} />
      <PastMatches />
    </>
  );
}

const Nobody = ({ wasErased }: { wasErased: boolean }) => (
  <section class="card" aria-label="Record">
    {wasErased && (
      <Outcome>
        <strong>Your player has been erased.</strong>
      </Outcome>
    )}
    <p>You have no matches here yet. If you have played in another browser, open its private link in this one.</p>
    {isShutOut.value ? (
      <SignUpClosed />
    ) : (
      <Action primary href="#/">
        Play a round
      </Action>
    )}
  </section>
);

const Tally = ({ totals }: { totals: Profile }) => (
  <section class="card" aria-label="Record">
    <dl class="record">
      {Object.entries({ Won: totals.wins, Lost: totals.losses, Drawn: totals.draws }).map(([label, count]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
    <p class="quiet">All your matches against one person or a bot. Groups do not count.</p>
    {totals.ratings.map((rating) => (
      <p key={rating.rules} class="quiet">
        {standing(rating)}
      </p>
    ))}
  </section>
);

function PastMatches() {
  const { items = [], more, problem } = useList((cursor) => ifPlayer(() => client.listMatches({ cursor, limit: 20 })));
  const newest = new Map(openMatches.value.map((match) => [match.id, match]));
  return (
    <section class="card">
      <h2>Your matches</h2>
      <ul class="matches">
        {items.map((match) => (
          <li key={match.id}>
            <MatchLink match={newest.get(match.id) ?? match} hasDate />
          </li>
        ))}
      </ul>
      <Problem text={problem} />
      <More {...more} />
    </section>
  );
}
