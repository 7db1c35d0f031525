// What the page does for the player's matches, whichever screen it shows.
import type { Match, RuleSet, Session } from '../client/index.ts';
import { opponentOf } from '../client/words.ts';
import { onScreen } from './live.ts';
import { tell } from './news.ts';
import { session, visitor } from './player.ts';
import { ending, noteInvitee } from './words.ts';

const arrivals = new WeakMap<Match, number>();

/** When a view reached this device, which is what its `serverTime` counts from. */
export function arrivalOf(match: Match): number {
  if (!arrivals.has(match)) arrivals.set(match, Date.now());
  return arrivals.get(match) as number;
}

const rulesInPlay = new Map<string, RuleSet>();

/** They are kept while the match lasts, so that it can be opened and played offline. */
export async function rulesOf({ id }: Match): Promise<RuleSet> {
  const rules = rulesInPlay.get(id) ?? (await visitor.matchRules(id));
  if (session?.matches.has(id)) rulesInPlay.set(id, rules);
  return rules;
}

export function attend(session: Session): void {
  session.subscribe(() => {
    for (const match of session.matches.values()) {
      arrivalOf(match);
      noteInvitee(match);
    }
  });

  session.on('finish', (match) => {
    rulesInPlay.delete(match.id);
    const { id, you, origin, seats, round, cancelled } = match;
    const isOwnDoing = cancelled === (you ? 'withdrawn' : 'declined');
    if (isOwnDoing || id === onScreen?.id || seats[1].kind === 'bot') return;
    if (!you) tell(`The ${origin} from ${seats[0].name} is no longer on offer.`);
    else tell((round > 0 ? `Against ${opponentOf(match).name}: ` : '') + ending(match));
  });
}
