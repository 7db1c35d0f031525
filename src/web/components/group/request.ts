import type { Match, Session } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { asPlayer } from '../../state/session.ts';

/** The props for a button that sends one request. A refusal goes when `scope` changes. */
export function useRequest(request: (session: Session) => Promise<Match>, scope?: unknown) {
  const { run, busy } = useAction(scope);
  return { busy, onClick: () => run(() => asPlayer(request)) };
}
