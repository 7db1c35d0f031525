import { explainRound, isViewerOut, outWord, seatsIn, seatsMoved } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { unsentGestures } from '../../state/outbox.ts';
import { aimOf } from '../../words/group.ts';
import { Clock, Stakes } from '../clock.tsx';
import { Reveal } from './reveal.tsx';

interface Props {
  match: Match;
  emoji?: Display['emoji'];
  isOffline: boolean;
}

/** How a group stands, its clock, and the reveal of its last round. */
export function GroupBoard({ match, emoji, isOffline }: Props) {
  const { status, last } = match;
  const stillIn = seatsIn(match);
  const moved = seatsMoved(match);
  return (
    <section class="card board group" aria-label="The group">
      {status === 'playing' && (
        <>
          <div class="standing">
            <strong>{ownState(match) ?? `${stillIn.length} still in`}</strong>
            <Clock match={match} />
            <span>
              {moved.length} of {stillIn.length} {moved.length === 1 ? 'has' : 'have'} moved
            </span>
          </div>
          <small class="stakes">
            <Stakes match={match} isOffline={isOffline} />
          </small>
        </>
      )}
      {/* A new key each round starts the animation again. */}
      {last && <Reveal key={last.round} match={match} round={last} emoji={emoji} />}
      <p class={last ? 'why' : 'aim'} role="status">
        {last ? `Round ${last.round}: ${explainRound(match, last)}` : aimOf(match)}
      </p>
    </section>
  );
}

function ownState(match: Match): string | undefined {
  if (!match.you) return undefined;
  if (isViewerOut(match)) return `You are ${outWord(match)}`;
  if (match.you.gesture !== null) return 'Move stored';
  return unsentGestures(match).length > 0 ? 'Sending…' : 'Your move';
}
