// What the page does for the player's matches, whichever screen it shows.
import type { Match, Session } from '../client/index.ts';
import { opponentOf } from '../client/words.ts';
import { onScreen } from './live.ts';
import { tell } from './news.ts';
import { ending, noteInvitee } from './words.ts';

const arrivals = new WeakMap<Match, number>();

/** When a view reached this device, which is what its `serverTime` counts from. */
export function arrivalOf(match: Match): number {
  if (!arrivals.has(match)) arrivals.set(match, Date.now());
  return arrivals.get(match) as number;
}

export function attend(session: Session): void {
  session.subscribe(() => {
    for (const match of session.matches.values()) {
      arrivalOf(match);
      noteInvitee(match);
    }
  });

  session.on('finish', (match) => {
    if (!match.you || match.id === onScreen?.id || match.cancelled === 'withdrawn') return;
    const against = match.round > 0 ? `Against ${opponentOf(match).name}: ` : '';
    tell(against + ending(match));
  });
}
