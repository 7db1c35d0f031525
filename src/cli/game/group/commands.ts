// Decides what each of a group's own commands leads to.
import {
  hostOnlyHosts,
  isHost,
  isViewerOnlyHosting,
  mayStartWithoutHost,
  outWord,
} from '../../../client/group-words.ts';
import type { Match, Session } from '../../../client/index.ts';
import { seatName } from '../../../client/names.ts';
import { capitalize, quote } from '../../../core/names.ts';
import type { Entry } from '../entry.ts';
import { guestsCalled, isCrowd, MOST_NAMED, namesOf, peopleLines } from './people.ts';

export type GroupEntry = Extract<Entry, { type: 'remove' }> | { type: 'start' | 'hurry' | 'people' };

/** Either lines to print at once, or a request. `label` is shown while it is under way, and `done` after it. */
export type Step = string[] | { label: string; send(session: Session): Promise<Match>; done?: string };

export const mayStart = (match: Match): boolean =>
  match.status === 'waiting' && (isHost(match) || mayStartWithoutHost(match));

/** Whether the viewer could start the group, if only it had two who would play. */
export function lacksPlayers(match: Match): boolean {
  const hostWouldPlay = isHost(match) && !hostOnlyHosts(match);
  const guests = match.seats.length - 1;
  return mayStart(match) && guests < (hostWouldPlay ? 1 : 2);
}

export const offersAnotherGo = (match: Match): boolean =>
  isViewerOnlyHosting(match) && match.result !== null && match.result.by !== 'cancellation';

export function stepFor(entry: GroupEntry, match: Match): Step {
  if (entry.type === 'people') return peopleLines(match, capitalize(outWord(match)));
  if (match.result) return ['This game is over.'];
  if (entry.type === 'remove') return remove(match, entry.name);
  return entry.type === 'start' ? start(match) : hurry(match);
}

function start(match: Match): Step {
  if (match.status !== 'waiting') return ['The group has already started.'];
  if (!mayStart(match)) return ['Only the host can start the group.'];
  if (match.seats.length === 1) return ['Nobody else has joined yet.'];
  if (lacksPlayers(match)) return ['It takes two players, and only one is here.'];
  return { label: 'Starting', send: (session) => session.start(match.id) };
}

function hurry(match: Match): Step {
  if (!isViewerOnlyHosting(match)) return ['Only a host who does not play can hurry a round.'];
  if (match.status === 'waiting') return ['The group has not started yet.'];
  const done = `Round ${match.round} is hurried: it ends within 5 seconds.`;
  return { label: 'Hurrying', send: (session) => session.hurry(match.id, match.round), done };
}

function remove(match: Match, typed: string): Step {
  if (!isHost(match)) return ['Only the host can remove someone.'];
  if (match.status !== 'waiting' && !hostOnlyHosts(match))
    return ['A host who plays can remove someone only before the start.'];
  if (typed === '') return ['Say whom to remove: a name, a part of one, or a tag such as #42.'];

  const found = guestsCalled(match, typed);
  if (found.length === 0) return [`No guest is called ${quote(typed)}.`];
  if (found.length > 1) {
    const more = isCrowd(found) ? `, and ${found.length - MOST_NAMED} more` : '';
    return [`${quote(typed)} could be ${namesOf(match, found.slice(0, MOST_NAMED))}${more}. Nobody is removed.`];
  }
  const [seat] = found;
  const [name, player] = [seatName(match, seat), match.seats[seat - 1].id as string];
  return {
    label: `Removing ${name}`,
    send: (session) => session.cancel(match.id, { player }),
    done: `You have removed ${name}.`,
  };
}
