import type { MatchView } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import type { Match, NewMatch, QuickMatch } from '../protocol/types.ts';
import { type Caller, playerOf } from './callers.ts';
import { written } from './json.ts';
import type { Services } from './services.ts';

/** A request that is answered with a match, whether it came by HTTP or on a socket. */
export type Operation =
  | ({ type: 'create' } & NewMatch)
  | ({ type: 'quick' } & QuickMatch)
  | { type: 'join'; invite: string }
  | { type: 'preview'; invite: string }
  | { type: 'move'; match: string; round: number; gesture: string }
  /** `enter` is a join whose code has been looked up. */
  | { type: 'read' | 'enter' | 'accept' | 'cancel' | 'resign' | 'rematch'; match: string };

/** `receivedAt` is when the request reached the node, if it has had to wait since. */
export function perform(
  services: Services,
  caller: Caller,
  operation: Operation,
  receivedAt?: number,
): Promise<MatchView> {
  const { matches } = services.backend;
  if (operation.type === 'read') return matches.read(caller.player, operation.match);
  if (operation.type === 'preview') {
    return invited(services, caller, operation.invite).then((match) => matches.read(caller.player, match, 'preview'));
  }
  const player = playerOf(caller);
  switch (operation.type) {
    case 'create':
      return matches.create(player, operation);
    case 'quick':
      return matches.quick(player, operation);
    case 'join':
      return invited(services, caller, operation.invite).then((match) => matches.act('join', player, match));
    case 'enter':
      return matches.act('join', player, operation.match);
    case 'move':
      return matches.move(player, operation.match, operation.round, operation.gesture, receivedAt);
    case 'rematch':
      return matches.rematch(player, operation.match);
    default:
      return matches.act(operation.type, player, operation.match);
  }
}

/** The same, as the caller sees its answer. */
export const answer = async (services: Services, caller: Caller, operation: Operation) =>
  shownTo(services, caller, await perform(services, caller, operation));

export const shownTo = ({ backend }: Services, { player }: Caller, view: MatchView) =>
  written<Match>(view.json(player?.id, backend.now()));

export async function invited({ backend, limiter }: Services, caller: Caller, code: string): Promise<string> {
  const id = await backend.matches.invited(code);
  limiter.chargeInvite(caller, id !== undefined);
  if (!id) throw new Refusal('not-found', 'No match has that invite code.');
  return id;
}
