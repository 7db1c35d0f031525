import type { ComponentChildren } from 'preact';
import { hasCode, type NewPlayer } from '../../client/index.ts';
import { Action, Problem } from '../components/controls.tsx';
import { useLoad } from '../hooks.ts';
import { becomePlayer, playerWithToken } from '../state/account.ts';
import { player, playerId } from '../state/player.ts';
import { PageRefusal } from '../words/problems.ts';

const DEAD_LINK = 'It is incomplete, or its player has been erased. A link also ends when its player makes a new one.';

async function ownerOf(token: string | undefined): Promise<NewPlayer> {
  if (!token) throw new PageRefusal('The link is not kept in the address bar, so please open it again.');
  // A token goes in a header, which cannot hold every character.
  if (!/^[!-~]{1,200}$/.test(token)) throw new PageRefusal(DEAD_LINK);
  return playerWithToken(token).catch((error) => {
    if (hasCode(error, 'banned')) throw new PageRefusal('Its player is banned from this server.');
    throw hasCode(error, 'unauthorized') ? new PageRefusal(DEAD_LINK) : error;
  });
}

/** It always asks first, since anyone can send a link that would make this browser a player of their choosing. */
export function PrivateLinkScreen({ token }: { token?: string }) {
  const { value: owner, problem } = useLoad(() => ownerOf(token), [], { isFixed: true });
  if (problem) {
    return (
      <DeadEnd heading="This private link does not open">
        <Problem text={problem} />
      </DeadEnd>
    );
  }
  if (!owner) return <h1 class="caption">Opening the link…</h1>;
  if (owner.id !== playerId.value) return <Question owner={owner} />;
  return (
    <DeadEnd heading="Your private link">
      <p>
        This browser already plays as <bdi class="name">{owner.name}</bdi>.
      </p>
    </DeadEnd>
  );
}

const DeadEnd = ({ heading, children }: { heading: string; children: ComponentChildren }) => (
  <section class="card narrow">
    <h1>{heading}</h1>
    {children}
    <Action href="#/">New match</Action>
  </section>
);

function Question({ owner }: { owner: NewPlayer }) {
  function accept() {
    becomePlayer(owner);
    location.replace('#/me');
  }
  return (
    <section class="card narrow">
      <h1>Is this you?</h1>
      <p>
        This link lets this browser play as <bdi class="name">{owner.name}</bdi>. Go on only if the link is your own.
      </p>
      {player.value && (
        <p class="problem">
          This browser will forget <bdi class="name">{player.value.name}</bdi>. To keep that player, first save their
          private link, under You.
        </p>
      )}
      <div class="pair">
        <Action primary onClick={accept}>
          Yes, use this player
        </Action>
        <Action href="#/">Not now</Action>
      </div>
    </section>
  );
}
