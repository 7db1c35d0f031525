import { useEffect, useRef, useState } from 'preact/hooks';
import { hasCode, type List, ThrowdownError } from '../client/index.ts';

export function inWords(error: unknown): string {
  if (hasCode(error, 'offline')) return 'You are offline, or the server is down.';
  return error instanceof ThrowdownError ? error.message : 'Something went wrong. Reloading the page may help.';
}

/** Loads something for a view, and keeps trying while the server is out of reach. */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[]): { value?: T; problem?: string } {
  const [state, setState] = useState<{ value?: T; problem?: string }>({});
  useEffect(() => {
    let current = true;
    const attempt = async () => {
      if (!current) return;
      try {
        const value = await load();
        if (current) setState({ value });
      } catch (error) {
        if (current) setState({ problem: inWords(error) });
        if (error instanceof ThrowdownError && error.passing) setTimeout(attempt, 1000 * (error.retryAfter ?? 2));
      }
    };
    attempt();
    return () => {
      current = false;
      setState({});
    };
  }, keys);
  return state;
}

/** Runs what the player asked for, one thing at a time, and keeps the refusal if there is one. */
export function useAction() {
  const [problem, setProblem] = useState<string>();
  const running = useRef(false);
  async function run(action: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setProblem(undefined);
    await action().catch((error) => setProblem(inWords(error)));
    running.current = false;
  }
  return { run, problem };
}

/** A list that grows by a page each time `more` is called. */
export function useList<T>(load: (cursor?: string) => Promise<List<T> | null>) {
  const first = useLoad(load, []);
  const [later, setLater] = useState<List<T>[]>([]);
  const { run, problem } = useAction();
  const pages = first.value ? [first.value, ...later] : [];
  const next = pages.at(-1)?.next;
  const more = (cursor: string) =>
    run(async () => {
      const page = await load(cursor);
      if (page) setLater([...later, page]);
    });
  return {
    items: first.value === undefined ? undefined : pages.flatMap((page) => page.items),
    more: next ? () => more(next) : undefined,
    problem: first.problem ?? problem,
  };
}
