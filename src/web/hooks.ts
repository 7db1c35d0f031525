import { useLayoutEffect, useState } from 'preact/hooks';
import { hasCode, type List, ThrowdownError } from '../client/index.ts';
import { inWords } from './words.ts';

/** Loads something for a view, and keeps trying while the server is out of reach. */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[]): { value?: T; problem?: string } {
  const [state, setState] = useState<{ value?: T; problem?: string }>({});
  useLayoutEffect(() => {
    let current = true;
    const attempt = async () => {
      if (!current) return;
      try {
        const value = await load();
        if (current) setState({ value });
      } catch (error) {
        const problem = hasCode(error, 'offline') ? 'The server does not answer. Trying again…' : inWords(error);
        if (current) setState({ problem });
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

/** Runs what the player asked for, and keeps the refusal if there is one. `busy` is for the controls' `aria-disabled`. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; problem?: string }>({});
  async function run(action: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    await action().then(
      () => setState({}),
      (error) => setState({ problem: inWords(error) }),
    );
  }
  return { run, ...state };
}

/** A list that grows by a page each time `more` is called. */
export function useList<T>(load: (cursor?: string) => Promise<List<T> | null>) {
  const first = useLoad(load, []);
  const [later, setLater] = useState<List<T>[]>([]);
  const { run, busy, problem } = useAction();
  const pages = first.value ? [first.value, ...later] : [];
  const next = pages.at(-1)?.next;
  const more = (cursor: string) =>
    run(async () => {
      const page = await load(cursor);
      if (page) setLater([...later, page]);
    });
  return {
    items: first.value === undefined ? undefined : pages.flatMap((page) => page.items),
    more: next ? () => busy || more(next) : undefined,
    problem: first.problem ?? problem,
  };
}
