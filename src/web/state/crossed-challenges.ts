// When two people have challenged each other and one accepts, the other challenge has done its job too.
import type { Match } from '../../client/index.ts';
import { openMatches } from './matches.ts';
import { session } from './session.ts';

const superseded = new Set<string>();

/** The end of such a challenge is no news, whichever of the two has called it off. */
export const isSuperseded = ({ id }: Match): boolean => superseded.has(id);

const isWaitingChallenge = ({ origin, status }: Match) => origin === 'challenge' && status === 'waiting';

/** Whether a challenge goes the other way from the one that has begun. */
const crosses = (challenge: Match, { seats: [maker, taker] }: Match) =>
  challenge.seats[0].id === taker.id && challenge.reservedFor?.id === maker.id;

export function callOffCrossedChallenges(): void {
  let waiting: Match[] = [];
  openMatches.subscribe((matches) => {
    const begun = matches.filter(({ id, status }) => status === 'playing' && waiting.some((old) => old.id === id));
    waiting = matches.filter(isWaitingChallenge);
    for (const { id } of waiting.filter((challenge) => begun.some((match) => crosses(challenge, match)))) {
      superseded.add(id);
      // If this fails, the challenge is still on the screen, and can be answered there.
      session
        .peek()
        ?.cancel(id)
        .catch(() => superseded.delete(id));
    }
  });
}
