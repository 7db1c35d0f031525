import { useState } from 'preact/hooks';
import type { Profile, Stats } from '../../client/index.ts';
import { Account, PrivateLink } from '../components/account.tsx';
import { Action, More, Outcome, Problem } from '../components/controls.tsx';
import { SignUpClosed } from '../components/fields.tsx';
import { MatchList } from '../components/match-list.tsx';
import { Opponents } from '../components/opponents.tsx';
import { Statistics } from '../components/statistics.tsx';
import { useList, useLoad } from '../hooks.ts';
import { finishCount } from '../state/endings.ts';
import { openMatches } from '../state/matches.ts';
import { isShutOut, noteName, player, playerId } from '../state/player.ts';
import { client, ifPlayer, isBanned } from '../state/session.ts';
import { standing } from '../words/match.ts';

async function loadProfile(): Promise<(Profile & { stats: Stats }) | null> {
  // They come together, so that the one does not push the buttons below it about when the other is there.
  const answers = await ifPlayer(() => Promise.all([client.me(), client.stats()]));
  if (!answers) return null;
  const [profile, stats] = answers;
  // The server's owner can rename a player too. The browser may also have become another player meanwhile.
  if (profile.id === playerId.value) noteName(profile.name);
  return { ...profile, stats };
}

export function MeScreen() {
  const { value: me, problem } = useLoad(loadProfile, [playerId.value, isBanned.value], finishCount.value);
  const [wasErased, setErased] = useState(false);
  return (
    <>
      <h1>
        <bdi>{player.value?.name ?? 'You'}</bdi>
      </h1>
      <Problem text={problem} />
      {!player.value && <Nobody wasErased={wasErased} />}
      {me && player.value && (
        <>
          <Tally me={me} />
          <Statistics stats={me.stats} />
          <Account name={player.value.name} onErased={() => setErased(true)} />
          <PrivateLink token={player.value.token} />
          <PastMatches />
        </>
      )}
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

const Tally = ({ me }: { me: Profile }) => (
  <section class="card" aria-label="Record">
    <dl class="record">
      {Object.entries({ Won: me.wins, Lost: me.losses, Drawn: me.draws }).map(([label, count]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
    {me.ratings.map((rating) => (
      <p key={rating.rules} class="quiet">
        {standing(rating)}
      </p>
    ))}
  </section>
);

function PastMatches() {
  const loadPage = (cursor?: string) => ifPlayer(() => client.listMatches({ cursor, limit: 20 }));
  const { items = [], more, problem } = useList(loadPage, finishCount.value);
  const newest = new Map(openMatches.value.map((match) => [match.id, match]));
  const matches = items.map((match) => newest.get(match.id) ?? match);
  return (
    <>
      <Opponents matches={matches} />
      <section class="card">
        <h2>Your matches</h2>
        <MatchList matches={matches} hasDates />
        <Problem text={problem} />
        <More {...more} />
      </section>
    </>
  );
}
