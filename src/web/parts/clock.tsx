import { useEffect, useState } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { secondsLeft } from '../../client/words.ts';
import { arrivalOf } from '../attend.ts';

const HOUR = 3600;

function useSecondsLeft(match: Match): number {
  const [, tick] = useState({});
  useEffect(() => {
    const timer = setInterval(() => tick({}), 250);
    return () => clearInterval(timer);
  }, []);
  return secondsLeft(match, Date.now() - arrivalOf(match));
}

/** The time left in the round, and what happens when it is gone. Only the server can say that it is. */
export function Clock({ match, online }: { match: Match; online: boolean }) {
  const seconds = useSecondsLeft(match);
  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const stakes = online ? 'At 0:00, whoever has not moved loses.' : 'If the server is down, you get more time.';
  return (
    <>
      <div class="middle">
        Round {match.round}
        <span class={seconds > 0 && seconds <= 10 ? 'clock urgent' : 'clock'} role="timer" aria-label="Time to move">
          {seconds <= 0 ? '–:––' : seconds >= HOUR ? `${Math.round(seconds / HOUR)} h` : minutes}
        </span>
        <small>left</small>
      </div>
      <small class="stakes">{seconds <= 0 && online ? 'Waiting for the server’s ruling.' : stakes}</small>
    </>
  );
}
