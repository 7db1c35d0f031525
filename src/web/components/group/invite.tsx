import { hostOnlyHosts } from '../../../client/group-words.ts';
import { type Match, ThrowdownError } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { noteCode } from '../../state/codes.ts';
import { noteGameBefore } from '../../state/earlier-games.ts';
import { useNewestGame } from '../../state/newest-game.ts';
import { enter } from '../../state/on-screen.ts';
import { isShutOut } from '../../state/player.ts';
import { aimOf } from '../../words/group.ts';
import { termsOf } from '../../words/match.ts';
import { nameOfSeat } from '../../words/names.ts';
import { inWords } from '../../words/problems.ts';
import { durationOf } from '../../words/time.ts';
import { Action, Form, Problem } from '../controls.tsx';
import { Name, SignUpClosed } from '../fields.tsx';
import { Conditions } from '../offer.tsx';
import { OwnRules, ReadRulesFirst } from '../own-rules.tsx';
import { Projector } from './projector.tsx';

interface Props {
  code: string;
  /** Called when the code no longer leads to a free seat. */
  onClosed(): void;
}

/** A whole room opens this at once, so unlike an invite for two it does not watch its match. */
export function GroupInvite({ match, ...props }: Props & { match: Match }) {
  const { run, busy } = useAction();
  return (
    <Form className="card narrow" onSubmit={() => run(() => join(props))}>
      <h1>You are invited</h1>
      <p>
        <bdi class="name">{nameOfSeat(match, 1)}</bdi> invites you to {termsOf(match)}.{' '}
        {hostOnlyHosts(match) ? `You get ${durationOf(match.moveSeconds)} a move.` : <Conditions match={match} />}
      </p>
      <ReadRulesFirst match={match} />
      <JoinFields busy={busy} />
      <p class="quiet">{aimOf(match)}</p>
    </Form>
  );
}

/** Someone who came after the start watches that game, and can join as soon as there is another. */
export function Latecomer({ gameId, ...props }: Props & { gameId: string }) {
  const { match, isOffline = false, error } = useNewestGame(gameId);
  const { run, busy } = useAction();
  const isOpen = match?.status === 'waiting' && match.seats.length < match.capacity;
  return (
    <>
      <Form className="card narrow late" onSubmit={() => isOpen && run(() => join(props, gameId))}>
        <h1>{isOpen ? 'You can join now' : 'You are watching'}</h1>
        <p role="status">{match && (isOpen ? 'A game is open, with a seat for you.' : whyLate(match))}</p>
        <JoinFields busy={busy} disabled={!isOpen} />
      </Form>
      <Problem text={error && inWords(error)} />
      {match && <Projector match={match} isOffline={isOffline} isInset />}
      {match && <OwnRules match={match} />}
    </>
  );
}

function whyLate({ status }: Match): string {
  const why = { waiting: 'This game is full.', playing: 'This game has started.', finished: 'This game is over.' };
  return `${why[status]} You can join the next one here.`;
}

function JoinFields({ busy, disabled }: { busy: boolean; disabled?: boolean }) {
  if (isShutOut.value) return <SignUpClosed />;
  return (
    <>
      <Name />
      <div class="pair">
        <Action primary busy={busy} disabled={disabled}>
          Join the group
        </Action>
        <Action href="#/">Not now</Action>
      </div>
    </>
  );
}

async function join({ code, onClosed }: Props, watched?: string): Promise<void> {
  try {
    const { id } = await enter((session) => session.join(code, { groups: true }));
    noteCode(id, code);
    if (watched) noteGameBefore(id, watched);
  } catch (error) {
    const isClosed = error instanceof ThrowdownError && error.status === 409;
    if (!isClosed) throw error;
    onClosed();
  }
}
