import { useState } from 'preact/hooks';
import type { Profile } from '../../client/index.ts';
import { useAction, useList, useLoad } from '../hooks.ts';
import { Action, Confirm, More, Problem } from '../parts/controls.tsx';
import { MatchList } from '../parts/match-list.tsx';
import { client, erase, ifPlayer, noteName, player, session } from '../player.ts';
import { standing } from '../words.ts';

export function Me() {
  const { value: me, problem } = useLoad(async () => {
    const profile = await ifPlayer(() => client.me());
    // The server's owner can rename a player too.
    if (profile) noteName(profile.name);
    return profile;
  }, [player.value?.id]);
  return (
    <>
      <h1>
        <bdi>{player.value?.name ?? 'You'}</bdi>
      </h1>
      <Problem text={problem} />
      {!player.value && (
        <section class="card" aria-label="Record">
          <p>You have no matches here yet.</p>
          <Action primary href="#/">
            Play a round
          </Action>
        </section>
      )}
      {me && player.value && (
        <>
          <Tally me={me} />
          <Account name={player.value.name} />
          <Matches />
        </>
      )}
    </>
  );
}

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

function Account({ name }: { name: string }) {
  const [typed, setTyped] = useState<string>();
  const [renaming, erasing] = [useAction(), useAction()];
  const rename = (event: Event) => {
    event.preventDefault();
    renaming.run(async () => {
      noteName((await client.rename(typed ?? name)).name);
      setTyped(undefined);
    });
  };
  return (
    <section class="card" aria-label="Your player">
      <form class="row" onSubmit={rename}>
        <label>
          Your name
          <input
            required
            value={typed ?? name}
            maxLength={32}
            autocomplete="nickname"
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Action busy={renaming.busy}>Rename</Action>
        <Problem text={renaming.problem} />
      </form>
      <Confirm
        labels={['Erase this player', 'Keep this player', 'Yes, erase']}
        warning="Your name, record and ratings go for good, and any match in play is resigned."
        busy={erasing.busy}
        onConfirm={() => erasing.run(erase)}
      />
      <Problem text={erasing.problem} />
    </section>
  );
}

function Matches() {
  const { items = [], more, problem } = useList((cursor) => ifPlayer(() => client.listMatches({ cursor, limit: 20 })));
  return (
    <section class="card">
      <h2>Your matches</h2>
      <MatchList matches={items.map((match) => session?.matches.get(match.id) ?? match)} />
      <Problem text={problem} />
      <More onClick={more} />
    </section>
  );
}
