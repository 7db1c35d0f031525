import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { hasCode, type List, ThrowdownError } from '../client/index.ts';
import { isBanned } from './state/session.ts';
import { inWords } from './words/problems.ts';

const RETRY_SECONDS = 2;

interface Loaded<T> {
  value?: T;
  problem?: string;
}

/**
 * Loads something for a screen, and keeps trying while the server is out of reach. It starts afresh when `keys` change.
 * When `revision` changes it loads again too, but the old value stays on the screen until the new one has come.
 */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[], revision?: unknown): Loaded<T> {
  const subject = useMemo(() => Symbol(), keys);
  const [state, setState] = useState<Loaded<T> & { subject?: symbol }>({});
  useLayoutEffect(() => {
    let isWanted = true;
    const attempt = async () => {
      if (!isWanted) return;
      try {
        const value = await load();
        if (isWanted) setState({ subject, value });
      } catch (error) {
        const problem = hasCode(error, 'offline') ? 'The server does not answer. Trying again…' : inWords(error);
        if (isWanted) setState({ subject, problem });
        const mayPass = error instanceof ThrowdownError && error.passing;
        if (mayPass) setTimeout(attempt, 1000 * (error.retryAfter ?? RETRY_SECONDS));
      }
    };
    attempt();
    return () => {
      isWanted = false;
    };
  }, [subject, revision]);
  return state.subject === subject ? state : {};
}

/** Runs what the player asked for, and keeps the refusal if there is one. `busy` is for the controls' `aria-disabled`. */
export function useAction() {
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  async function run(action: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    await action().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  }
  const isOutdated = hasCode(error, 'banned') && !isBanned.value;
  return { run, busy, problem: error && !isOutdated ? inWords(error) : undefined };
}

/** A list that grows by a page each time `more` is called. When `revision` changes, it is back to its first page. */
export function useList<T>(load: (cursor?: string) => Promise<List<T> | null>, revision?: unknown) {
  const { value: first, problem: firstProblem } = useLoad(load, [], revision);
  const [grown, setGrown] = useState<List<T>[]>([]);
  const { run, busy, problem } = useAction();

  const firstAlone = first ? [first] : [];
  const pages = grown[0] === first ? grown : firstAlone;
  const cursor = pages.at(-1)?.next;
  async function loadMore() {
    const page = await load(cursor ?? undefined);
    if (page) setGrown([...pages, page]);
  }
  return {
    items: first === undefined ? undefined : pages.flatMap((page) => page.items),
    more: cursor ? { busy, onClick: () => run(loadMore) } : undefined,
    problem: firstProblem ?? problem,
  };
}

/** Calls `onSeen` once the tab is looked at, and again if `keys` change. What is drawn in a hidden tab has not been shown. */
export function useSeen(onSeen: () => void, keys: unknown[]): void {
  useLayoutEffect(() => {
    const callIfVisible = () => document.hidden || onSeen();
    callIfVisible();
    document.addEventListener('visibilitychange', callIfVisible);
    return () => document.removeEventListener('visibilitychange', callIfVisible);
  }, keys);
}

/** Calls `check` every so often while the tab is looked at, and as soon as it is looked at again. A failure is let pass. */
export function useWhileVisible(check: () => Promise<unknown>, everyMs: number): void {
  useEffect(() => {
    let isChecking = false;
    async function checkIfVisible() {
      if (document.hidden || isChecking) return;
      isChecking = true;
      await check().catch(() => {});
      isChecking = false;
    }
    const timer = setInterval(checkIfVisible, everyMs);
    document.addEventListener('visibilitychange', checkIfVisible);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', checkIfVisible);
    };
  }, []);
}
