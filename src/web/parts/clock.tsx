import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Match } from '../../client/index.ts';

/** Counts down from the server's own time, so the device's clock does not come into it. */
export function Clock({ match: { deadline, serverTime } }: { match: Match }) {
  const due = useMemo(
    () => performance.now() + Date.parse(deadline ?? '') - Date.parse(serverTime),
    [deadline, serverTime],
  );
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((due - performance.now()) / 1000));
  const text =
    seconds >= 3600
      ? `${Math.round(seconds / 3600)} h`
      : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return (
    <span class={seconds <= 10 ? 'clock urgent' : 'clock'} role="timer">
      {text}
    </span>
  );
}
