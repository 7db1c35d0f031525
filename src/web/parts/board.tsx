import type { Match } from '../../client/index.ts';
import { ending, sides, winnerIs } from '../words.ts';
import { Clock } from './clock.tsx';
import { Hand } from './hand.tsx';

/** The score, the clock, and the reveal of the last round. */
export function Board({ match }: { match: Match }) {
  const { seats, last, you, status } = match;
  const playing = status === 'playing';
  const [near, far] = sides(match).map((at) => (
    <div class="side" key={at}>
      <bdi class="name">{seats[at].name}</bdi>
      <span class="score">{seats[at].score}</span>
      <span class={playing && seats[at].moved ? 'state ready' : 'state'}>
        {playing && (seats[at].moved ? 'has moved' : at + 1 === you?.seat ? 'your move' : 'is choosing')}
      </span>
    </div>
  ));
  return (
    <section class="card board" aria-label="Score">
      <div class="scores">
        {near}
        <div class="middle">
          {playing ? `Round ${match.round}` : 'Final'}
          {playing && <Clock match={match} />}
        </div>
        {far}
      </div>
      {/* A new key each round starts the animation again. */}
      <div class="reveal" key={last?.round}>
        {sides(match).map((at) => (
          <div key={at} class={!last ? 'idle' : last.winner === null ? '' : last.winner === at + 1 ? 'won' : 'lost'}>
            <Hand gesture={last?.gestures[at] ?? 'rock'} />
            {last?.gestures[at]}
          </div>
        ))}
      </div>
      <p class="verdict" role="status">
        {last && (
          <span>
            Round {last.round}: {last.reason}. {last.winner && `${winnerIs(match, last.winner)}.`}{' '}
          </span>
        )}
        {!last && playing && <span>The match has begun.</span>}
        <strong>{ending(match)}</strong>
      </p>
    </section>
  );
}
