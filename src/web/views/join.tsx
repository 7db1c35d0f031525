import { useState } from 'preact/hooks';
import type { ThrowdownError } from '../../client/index.ts';
import { OWN_INVITE } from '../../client/words.ts';
import { useAction, useLoad } from '../hooks.ts';
import { enter } from '../live.ts';
import { Action, Problem } from '../parts/controls.tsx';
import { Name } from '../parts/fields.tsx';
import { InviteField, preview } from '../parts/invite.tsx';
import { termsOf } from '../words.ts';

/** Asks first: a link preview or a curious tap must not take the seat. */
export function Join({ code }: { code: string }) {
  const { run, busy, problem } = useAction();
  const [refusals, setRefusals] = useState(0);
  const { value: match, problem: dead } = useLoad(() => preview(code), [refusals]);
  function lookAgain(error: ThrowdownError): never {
    // The invite has died meanwhile.
    if (error.status === 409) setRefusals(refusals + 1);
    throw error;
  }
  const join = (event: Event) => {
    event.preventDefault();
    run(() => enter((session) => session.join(code)).catch(lookAgain));
  };

  if (!match) {
    return (
      <section class="card narrow">
        <h1>{dead ? 'This invite does not open' : 'Opening the invite…'}</h1>
        <Problem text={dead} />
        {dead && <InviteField />}
        {dead && <Action href="#/">New match</Action>}
      </section>
    );
  }
  if (match.you) {
    return (
      <section class="card narrow">
        <h1>Your match</h1>
        <p>
          {match.you.invite
            ? OWN_INVITE
            : match.round > 0
              ? 'You have a seat in it already.'
              : 'Your invite is closed.'}
        </p>
        <Action primary href={`#/match/${match.id}`}>
          Go to the match
        </Action>
      </section>
    );
  }
  return (
    <form class="card narrow" onSubmit={join}>
      <h1>You are invited</h1>
      <p>
        <bdi class="name">{match.seats[0].name}</bdi> invites you to {termsOf(match)}. Joining takes the seat and starts
        the clock.
      </p>
      <Name />
      <div class="pair">
        <Action primary busy={busy}>
          Join the match
        </Action>
        <Action href="#/">Not now</Action>
        <Problem text={problem} />
      </div>
    </form>
  );
}
