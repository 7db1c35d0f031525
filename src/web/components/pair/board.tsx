import type { Match } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { unsentGestures } from '../../state/outbox.ts';
import { sides, winnerIs } from '../../words/match.ts';
import { Clock, Stakes } from '../clock.tsx';
import { Hand } from '../hand.tsx';
import { Person } from '../person.tsx';

/** A verdict that is longer than this is set in smaller type, since the board's height is fixed. */
const LONG_VERDICT = 60;

interface SeatProps {
  match: Match;
  /** The index of the seat. */
  at: number;
}

const isOwn = ({ match, at }: SeatProps) => at + 1 === match.you?.seat;

interface Props {
  match: Match;
  emoji?: Display['emoji'];
  isOffline: boolean;
}

/** The score, the clock, and the reveal of the last round. */
export function PairBoard({ match, emoji, isOffline }: Props) {
  const [near, far] = sides(match);
  const isPlaying = match.status === 'playing';
  const verdict = verdictOf(match);
  return (
    <section class="card board" aria-label="Score">
      <div class="names">
        <SeatName match={match} at={near} />
        <SeatName match={match} at={far} />
      </div>
      <div class="scores">
        <Score match={match} at={near} />
        {isPlaying ? <Clock match={match} /> : <div class="middle">Final</div>}
        <Score match={match} at={far} />
      </div>
      <small class="stakes">{isPlaying && <Stakes match={match} isOffline={isOffline} />}</small>
      {/* A new key each round starts the animation again. */}
      <div class="reveal" key={match.last?.round}>
        <Thrown match={match} at={near} emoji={emoji} />
        <Thrown match={match} at={far} emoji={emoji} />
      </div>
      <p class={verdict.length > LONG_VERDICT ? 'verdict long' : 'verdict'} role="status">
        {verdict}
      </p>
    </section>
  );
}

function SeatName(seat: SeatProps) {
  const occupant = seat.match.seats[seat.at];
  const hasGone = occupant.away && !isOwn(seat) && seat.match.status === 'playing';
  return (
    <div>
      <Person match={seat.match} seat={seat.at + 1} className={occupant.erased ? 'erased' : 'name'} />
      {occupant.kind === 'bot' && <small class="badge">bot</small>}
      {hasGone && <small class="gone">has gone</small>}
    </div>
  );
}

function Score(seat: SeatProps) {
  const { score, moved } = seat.match.seats[seat.at];
  return (
    <div class="side">
      <span class="score">{score}</span>
      <span class={moved ? 'state ready' : 'state'}>{stateOf(seat)}</span>
    </div>
  );
}

function stateOf(seat: SeatProps): string {
  const { moved, away } = seat.match.seats[seat.at];
  if (seat.match.status !== 'playing') return '';
  if (moved) return isOwn(seat) ? 'move stored' : 'has moved';
  if (isOwn(seat)) return unsentGestures(seat.match).length > 0 ? 'sending…' : 'your move';
  return away ? 'no move yet' : 'is choosing';
}

function Thrown({ match: { last }, at, emoji }: SeatProps & Pick<Props, 'emoji'>) {
  if (!last) {
    return (
      <div class="idle">
        <Hand gesture="rock" />
      </div>
    );
  }
  const hasWon = last.winner === at + 1;
  const fate = hasWon ? 'won' : 'lost';
  return (
    <div class={last.winner === null ? undefined : fate}>
      <Hand gesture={last.gestures[at] as string} emoji={emoji} />
      {hasWon && '✓ '}
      {last.gestures[at]}
    </div>
  );
}

function verdictOf(match: Match): string {
  const { last, status } = match;
  if (!last) return status === 'playing' ? 'The match has begun.' : '';
  const round = `Round ${last.round}: ${last.reason}.`;
  return last.winner ? `${round} ${winnerIs(match, last.winner)}.` : round;
}
