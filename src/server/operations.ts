// The requests that are answered with a match, and mean the same by HTTP and on a socket. Moves go to `backend.moves`.
import type { MatchView } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import type { MatchVerb } from '../protocol/requests.ts';
import type { Match, NewMatch, QuickMatch } from '../protocol/types.ts';
import { type Caller, playerOf } from './caller.ts';
import type { Services } from './services.ts';

export type Operation =
  | ({ type: 'create' } & NewMatch)
  | ({ type: 'quick' } & QuickMatch)
  /** These come with an invite code, which `matchWithInvite` turns into the match's id. */
  | { type: 'join' | 'preview'; match: string; groups?: boolean | null }
  | { type: 'hurry'; match: string; round: number }
  /** Only a `cancel` has a `player`. */
  | { type: MatchVerb; match: string; player?: string | null };

/** Reading and storing a rule set is about this much dearer than another request. */
const OWN_RULES_COST = 20;

function admitOwnRules({ limiter, takesOwnRules }: Services, caller: Caller): void {
  if (!takesOwnRules) throw new Refusal('forbidden', 'This server plays only the rule sets that it offers.');
  limiter.charge(caller, OWN_RULES_COST - 1);
}

export function perform(services: Services, caller: Caller, operation: Operation): Promise<MatchView> {
  const { matches } = services.backend;
  switch (operation.type) {
    case 'read':
      return matches.read(caller.player, operation.match);
    case 'preview':
      return matches.preview(caller.player, operation.match);
    case 'create':
      if (operation.ownRules != null) admitOwnRules(services, caller);
      return matches.create(playerOf(caller), operation);
    case 'quick':
      return matches.quick(playerOf(caller), operation);
    case 'join':
      return matches.join(playerOf(caller), operation.match, operation.groups ?? false);
    case 'cancel':
      if (operation.player == null) return matches.act('cancel', playerOf(caller), operation.match);
      return matches.remove(playerOf(caller), operation.match, operation.player);
    case 'hurry':
      return matches.hurry(playerOf(caller), operation.match, operation.round);
    case 'rematch':
      return matches.rematch(playerOf(caller), operation.match);
    default:
      return matches.act(operation.type, playerOf(caller), operation.match);
  }
}

/** Performs an operation, and gives its match as the caller may see it. */
export async function answer(services: Services, caller: Caller, operation: Operation): Promise<Match> {
  const view = await perform(services, caller, operation);
  return view.shownTo(caller.player?.id, services.backend.now());
}

export async function matchWithInvite({ backend, limiter }: Services, caller: Caller, code: string): Promise<string> {
  const id = await backend.matches.idWithInvite(code);
  limiter.chargeInvite(caller, id !== undefined);
  if (!id) throw new Refusal('not-found', 'No match has that invite code.');
  return id;
}
