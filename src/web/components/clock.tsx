import { useEffect, useState } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { secondsLeft } from '../../client/words.ts';
import { arrivalOf } from '../state/matches.ts';
import { clockFace } from '../words/time.ts';
import { wordsFor } from '../words/words-for.ts';

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** Redraws its component each time that the number changes. */
function useSecondsLeft(match: Match): number {
  const count = () => secondsLeft(match, Date.now() - arrivalOf(match));
  const [, setSeconds] = useState(count);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(count()), TICK_MS);
    return () => clearInterval(timer);
  }, [match]);
  return count();
}

export function Clock({ match }: { match: Match }) {
  const seconds = useSecondsLeft(match);
  const isUrgent = seconds > 0 && seconds <= URGENT_SECONDS;
  return (
    <div class="middle">
      Round {match.round}
      <span class={isUrgent ? 'clock urgent' : 'clock'} role="timer" aria-label="Time to move">
        {clockFace(seconds)}
      </span>
      <small>left</small>
    </div>
  );
}

/** The clock's caption. */
export function Stakes({ match, isOffline }: { match: Match; isOffline: boolean }) {
  const isTimeUp = useSecondsLeft(match) <= 0;
  if (isOffline) return <>The clock runs on, unless the server is down.</>;
  return <>{isTimeUp ? 'Waiting for the server’s ruling.' : wordsFor(match).stakes(match)}</>;
}

/** For a match that is off the screen. A screen reader is not told of each tick. */
export function TimeLeft({ match }: { match: Match }) {
  const seconds = useSecondsLeft(match);
  return (
    <span class="time-left" aria-live="off">
      {clockFace(seconds)} left
    </span>
  );
}
