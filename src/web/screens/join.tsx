import { useEffect, useState } from 'preact/hooks';
import { isGroup } from '../../client/group-words.ts';
import { type Match, ThrowdownError } from '../../client/index.ts';
import { Action, Form, Problem } from '../components/controls.tsx';
import { Name, SignUpClosed } from '../components/fields.tsx';
import { GroupInvite, Latecomer } from '../components/group/invite.tsx';
import { InviteField, preview } from '../components/invite.tsx';
import { Conditions } from '../components/offer.tsx';
import { OwnRules, ReadRulesFirst } from '../components/own-rules.tsx';
import { partsFor } from '../components/parts-for.ts';
import { useAction, useLoad } from '../hooks.ts';
import { enter, watch } from '../state/on-screen.ts';
import { isShutOut } from '../state/player.ts';
import { termsOf } from '../words/match.ts';
import { nameOfPerson } from '../words/names.ts';

/** It asks first, because a link preview or a curious tap must not take the seat. */
export function JoinScreen({ code }: { code: string }) {
  const [refusals, setRefusals] = useState(0);
  const { value: match, problem } = useLoad(() => preview(code), [refusals], { isFixed: true });
  if (problem) return <DeadInvite problem={problem} />;
  if (!match) return <h1 class="caption">Opening the invite…</h1>;
  const onClosed = () => setRefusals(refusals + 1);
  if (typeof match === 'string') return <Latecomer code={code} gameId={match} onClosed={onClosed} />;
  const { AlreadySeated } = partsFor(match);
  if (match.you) return <AlreadySeated match={match} />;
  return (
    <>
      {isGroup(match) ? (
        <GroupInvite code={code} match={match} onClosed={onClosed} />
      ) : (
        <OpenInvite code={code} previewed={match} onDead={onClosed} />
      )}
      <OwnRules match={match} />
    </>
  );
}

const DeadInvite = ({ problem }: { problem: string }) => (
  <section class="card narrow">
    <h1>This invite does not open</h1>
    <Problem text={problem} />
    <InviteField />
    <Action href="#/">New match</Action>
  </section>
);

/** The host may go, come back or cancel while their friend makes up their mind. */
function useWatched(first: Match): Match {
  const [match, setMatch] = useState(first);
  useEffect(() => {
    const live = watch(first.id);
    live.subscribe(() => setMatch(live.match ?? first));
    return live.close;
  }, []);
  return match;
}

function OpenInvite({ code, previewed, onDead }: { code: string; previewed: Match; onDead(): void }) {
  const match = useWatched(previewed);
  const { run, busy } = useAction();
  // The form stays, so that nothing else comes under a finger that is on its way. Its button then leads to the reason.
  const hasClosed = match.status !== 'waiting' && !busy;
  async function join() {
    if (hasClosed) return onDead();
    try {
      await enter((session) => session.join(code));
    } catch (error) {
      const isUsedOrCancelled = error instanceof ThrowdownError && error.status === 409;
      if (isUsedOrCancelled) onDead();
      throw error;
    }
  }
  return (
    <Form className="card narrow" onSubmit={() => run(join)}>
      <h1>You are invited</h1>
      <p>
        <bdi class="name">{nameOfPerson(match.seats[0])}</bdi> invites you to {termsOf(match)}.{' '}
        <Conditions match={match} />
      </p>
      <ReadRulesFirst match={match} />
      {isShutOut.value ? (
        <SignUpClosed />
      ) : (
        <>
          {hasClosed ? (
            <p class="gone" role="status">
              This invite has just closed, and cannot be joined.
            </p>
          ) : (
            <p>Joining takes the seat and starts the clock.</p>
          )}
          <Name />
          <div class="pair">
            <Action primary busy={busy}>
              Join the match
            </Action>
            <Action href="#/">Not now</Action>
          </div>
        </>
      )}
    </Form>
  );
}
