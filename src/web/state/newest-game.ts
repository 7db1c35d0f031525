// Watches a group from one game to the next, as anyone may.
import { signal } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isGroup, wasCalledOff } from '../../client/group-words.ts';
import type { LiveMatch } from '../../client/index.ts';
import { type Shown, watch } from './on-screen.ts';

export const isWatchOffline = signal(false);

type Watched = Partial<Shown>;

/** Reports each view of the newest game that `first` leads to. It gives a function that stops it. */
function followGames(first: string, report: (watched: Watched) => void): () => void {
  const trail = [first];
  const passedOver = new Set<string>();
  let current: LiveMatch | undefined;

  function stop(): void {
    const stopped = current;
    current = undefined;
    stopped?.close();
  }

  function watchLast(): void {
    stop();
    const live = watch(trail[trail.length - 1]);
    current = live;
    live.subscribe(() => live === current && take(live));
  }

  function take({ id, match, rounds, online, error }: LiveMatch): void {
    const next = match && isGroup(match) ? match.rematch?.id : undefined;
    const isDeadEnd = error || (match && wasCalledOff(match));
    if (isDeadEnd && trail.length > 1) {
      passedOver.add(id);
      trail.pop();
      watchLast();
    } else if (next && !passedOver.has(next)) {
      trail.push(next);
      watchLast();
    } else {
      isWatchOffline.value = !online && !error;
      if (match || error) report({ id, match, rounds: [...rounds], isOffline: isWatchOffline.value, error });
    }
  }

  watchLast();
  return stop;
}

/** The game before stays until the next has come, so the screen is never blank in between. A match of two has no next. */
export function useNewestGame(id: string | undefined): Watched {
  const [watched, setWatched] = useState<Watched>({});
  useLayoutEffect(() => {
    if (!id) return undefined;
    const stop = followGames(id, setWatched);
    return () => {
      stop();
      setWatched({});
      isWatchOffline.value = false;
    };
  }, [id]);
  return watched;
}
