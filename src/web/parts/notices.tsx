// What the player must hear of on any screen.
import { useLayoutEffect } from 'preact/hooks';
import { isMyTurn, type Match } from '../../client/index.ts';
import { opponentOf } from '../../client/words.ts';
import { onScreen } from '../live.ts';
import { dismiss, news } from '../news.ts';
import { isBanned, session } from '../player.ts';
import { pause } from '../slips.ts';
import { inWords } from '../words.ts';
import { Action } from './controls.tsx';
import { Cancel, Offer } from './offer.tsx';

export const openMatches = (): Match[] => (session && !session.error ? [...session.matches.values()] : []);

/** The one match, off the screen, that most needs the player: a person waits for them, or may at any moment. */
export function mostPressing(): Match | undefined {
  // A finished match shows the offer of its own rematch.
  const isShown = ({ id, you }: Match) => location.hash.endsWith(id) || (!you && id === onScreen?.match?.rematch?.id);
  const matches = openMatches()
    .filter((match) => opponentOf(match).kind !== 'bot' && !isShown(match))
    .sort((a, b) => Date.parse(a.deadline ?? '') - Date.parse(b.deadline ?? ''));
  const isQueued = ({ status, origin }: Match) => status === 'waiting' && ['quick', 'rematch'].includes(origin);
  return matches.find(isMyTurn) ?? matches.findLast(({ you }) => !you) ?? matches.find(isQueued);
}

export function titleNews(): string {
  const matches = [onScreen?.match, mostPressing()].filter((match) => match !== undefined);
  if (matches.some(isMyTurn)) return 'Your move';
  const offer = openMatches().findLast(({ you }) => !you);
  return offer ? `A ${offer.origin} awaits you` : '';
}

export function Notices() {
  const match = mostPressing();
  const [item] = news;
  // A notice moves everything below it, except in a match, where a pause could swallow a move.
  const isOverlaid = onScreen?.match?.status === 'playing';
  useLayoutEffect(() => {
    if (isOverlaid || (!match && !item)) return;
    pause();
    return () => pause();
  }, [match?.id, match?.status, item]);
  const isOffline = [session, onScreen].some((connected) => connected?.online === false && !connected.error);
  return (
    <aside aria-label="Notices" aria-live="polite" class={isOverlaid ? 'overlaid' : undefined}>
      {isOffline && <p class="problem offline">You are offline, or the server is down. Reconnecting…</p>}
      {isBanned() && <p class="problem">{inWords(session?.error)}</p>}
      {match && (
        <div class="notice" key={match.id}>
          <Pressing match={match} />
        </div>
      )}
      {item && (
        <div class="notice">
          <p>{item}</p>
          <Action onClick={() => dismiss(item)}>OK</Action>
        </div>
      )}
    </aside>
  );
}

function Pressing({ match }: { match: Match }) {
  const { id, you, status, round, reservedFor, rules } = match;
  if (!you) return <Offer match={match} />;
  const name = <bdi>{reservedFor?.name ?? opponentOf(match).name}</bdi>;
  if (status === 'waiting') {
    return (
      <>
        <p>{reservedFor ? <>You have offered {name} a rematch.</> : `You are in the queue for ${rules}.`}</p>
        <Cancel id={id} />
      </>
    );
  }
  return (
    <>
      <p>{round === 1 && you.seat === 1 ? <>{name} has joined. Your move!</> : <>Your move against {name}.</>}</p>
      <Action primary href={`#/match/${id}`}>
        Go to the match
      </Action>
    </>
  );
}
