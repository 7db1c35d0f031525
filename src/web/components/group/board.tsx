import { explainRound, isViewerOut, outWord } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { unsentGestures } from '../../state/outbox.ts';
import { aimOf, movedCount, roundOnShow } from '../../words/group.ts';
import { Clock, Stakes } from '../clock.tsx';
import { Reveal } from './reveal.tsx';

/** This many fit side by side on the narrowest phone. The past rounds have them all. */
const MOST_PILES = 5;

interface Props {
  match: Match;
  emoji?: Display['emoji'];
  isOffline: boolean;
}

/** How a group stands for one of its players, its clock, and the reveal of its last round. */
export function GroupBoard({ match, emoji, isOffline }: Props) {
  const { status, round } = match;
  const last = roundOnShow(match);
  const noReveal = status === 'playing' ? aimOf(match) : `The game ended in round ${round}.`;
  return (
    <section class="card board group" aria-label="The group">
      {status === 'playing' && (
        <>
          <div class="standing">
            <strong>{ownState(match)}</strong>
            <Clock match={match} />
            <span>{movedCount(match)}</span>
          </div>
          <small class="stakes">
            <Stakes match={match} isOffline={isOffline} />
          </small>
        </>
      )}
      {/* A new key each round starts the animation again. */}
      {last && <Reveal key={last.round} match={match} round={last} emoji={emoji} most={MOST_PILES} />}
      <p class={last ? 'why' : 'aim'} role="status">
        {last ? `Round ${last.round}: ${explainRound(match, last)}` : noReveal}
      </p>
    </section>
  );
}

function ownState(match: Match): string {
  if (isViewerOut(match)) return `You are ${outWord(match)}`;
  if (match.you?.gesture) return 'Move stored';
  return unsentGestures(match).length > 0 ? 'Sending…' : 'Your move';
}
