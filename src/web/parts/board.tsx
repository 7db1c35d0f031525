import type { Match } from '../../client/index.ts';
import { beingSent } from '../outbox.ts';
import { sides, winnerIs } from '../words.ts';
import { Clock } from './clock.tsx';
import { Hand } from './hand.tsx';

function stateOf(match: Match, at: number): [text: string, tone?: string] {
  const { moved, away } = match.seats[at];
  const isOwn = at + 1 === match.you?.seat;
  if (match.status !== 'playing') return [''];
  if (away && !isOwn) return ['has gone', 'gone'];
  if (moved) return [isOwn ? 'move stored' : 'has moved', 'ready'];
  return [isOwn ? (beingSent(match) ? 'sending…' : 'your move') : 'is choosing'];
}

/** The score, the clock, and the reveal of the last round. */
export function Board({ match, online }: { match: Match; online: boolean }) {
  const { seats, last, status } = match;
  const [near, far] = sides(match).map((at) => {
    const [state, tone = ''] = stateOf(match, at);
    return (
      <div class="side" key={at}>
        <span class="score">{seats[at].score}</span>
        <span class={`state ${tone}`}>{state}</span>
      </div>
    );
  });
  return (
    <section class="card board" aria-label="Score">
      <div class="names">
        {sides(match).map((at) => (
          <bdi key={at} class="name">
            {seats[at].name}
          </bdi>
        ))}
      </div>
      <div class="scores">
        {near}
        {status === 'playing' ? <Clock match={match} online={online} /> : <div class="middle">Final</div>}
        {far}
      </div>
      {/* A new key each round starts the animation again. */}
      <div class="reveal" key={last?.round}>
        {sides(match).map((at) => (
          <div key={at} class={!last ? 'idle' : last.winner === null ? '' : last.winner === at + 1 ? 'won' : 'lost'}>
            <Hand gesture={last?.gestures[at] ?? 'rock'} />
            {last?.winner === at + 1 && '✓ '}
            {last?.gestures[at]}
          </div>
        ))}
      </div>
      <p class="verdict" role="status">
        {last && `Round ${last.round}: ${last.reason}. ${last.winner ? `${winnerIs(match, last.winner)}.` : ''}`}
        {!last && status === 'playing' && 'The match has begun.'}
      </p>
    </section>
  );
}
