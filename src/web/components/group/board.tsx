import type { Match } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { unsentGestures } from '../../state/outbox.ts';
import { aimOf, explain, isViewerOut, outIs } from '../../words/group.ts';
import { Clock, Stakes } from '../clock.tsx';
import { Reveal } from './reveal.tsx';

interface Props {
  match: Match;
  emoji?: Display['emoji'];
  isOffline: boolean;
}

/** How a group stands, its clock, and the reveal of its last round. */
export function GroupBoard({ match, emoji, isOffline }: Props) {
  const { status, last, seats } = match;
  const stillIn = seats.filter(({ out }) => out === null);
  const moved = stillIn.filter((seat) => seat.moved);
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
        {last ? `Round ${last.round}: ${explain(match, last)}` : aimOf(match)}
      </p>
    </section>
  );
}

function ownState(match: Match): string | undefined {
  if (!match.you) return undefined;
  if (isViewerOut(match)) return `You are ${outIs(match)}`;
  if (match.you.gesture !== null) return 'Move stored';
  return unsentGestures(match).length > 0 ? 'Sending…' : 'Your move';
}
