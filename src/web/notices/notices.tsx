// What the player must hear of on any screen.
import { useComputed } from '@preact/signals';
import type { Match } from '../../client/index.ts';
import { TimeLeft } from '../components/clock.tsx';
import { Action } from '../components/controls.tsx';
import { Cancel, Offer } from '../components/offer.tsx';
import { partsFor } from '../components/parts-for.ts';
import { offers, turns, waits } from '../state/attention.ts';
import { isWatchOffline } from '../state/newest-game.ts';
import { dismiss, type NewsItem, news } from '../state/news.ts';
import { onScreen } from '../state/on-screen.ts';
import { focusScreen } from '../state/route.ts';
import { isBanned, isSessionOffline } from '../state/session.ts';
import { nameOfPerson } from '../words/names.ts';
import { Dock, type Notice } from './dock.tsx';

/** This line always has its room, so it neither moves nor covers anything when it comes. */
export function Connection() {
  const isOffline = useComputed(
    () => isSessionOffline.value || isWatchOffline.value || onScreen.value?.isOffline,
  ).value;
  return (
    <section class="connection" aria-label="Connection" aria-live="polite">
      {isOffline && <p>You are offline, or the server is down.</p>}
      {!isOffline && isBanned.value && <p>You are banned from this server.</p>}
    </section>
  );
}

/** Of those that come at one moment, the earlier here gets the room first. */
export function Notices() {
  const [soonest, ...later] = turns.value;
  const notices = [
    ...(soonest ? [turnNotice(soonest, later.length)] : []),
    ...news.value.map(newsNotice),
    ...offers.value.map(offerNotice),
    ...waits.value.map(waitNotice),
  ];
  return <Dock notices={notices} />;
}

const turnNotice = (match: Match, others: number): Notice => ({
  key: 'turn',
  kind: 'turn',
  isUrgent: true,
  draw: () => <Turn match={match} others={others} />,
});

const newsNotice = (item: NewsItem): Notice => ({
  key: item.subject,
  kind: item.isRefusal ? 'refusal' : 'news',
  isUrgent: item.isRefusal || item.isUrgent,
  draw: () => <News item={item} />,
});

const offerNotice = (match: Match): Notice => ({
  key: match.id,
  kind: 'offer',
  summary: `A ${match.origin} awaits you`,
  draw: (isShown) => <Offer match={match} isShown={isShown} />,
});

const waitNotice = (match: Match): Notice => ({
  key: match.id,
  kind: 'wait',
  summary: 'You are waiting to play',
  draw: () => <Wait match={match} />,
});

function Turn({ match, others }: { match: Match; others: number }) {
  const { Call } = partsFor(match);
  return (
    <>
      <p>
        <Call match={match} /> <TimeLeft match={match} />
        {others > 0 && `, and ${others} more under Play`}.
      </p>
      <Action primary href={`#/match/${match.id}`}>
        Go to the match
      </Action>
    </>
  );
}

function Wait({ match: { id, reservedFor, rules } }: { match: Match }) {
  return (
    <>
      {reservedFor ? (
        <p>
          You have offered <bdi>{nameOfPerson(reservedFor)}</bdi> a rematch.
        </p>
      ) : (
        <p>You are in the queue for {rules}.</p>
      )}
      <Cancel id={id} />
    </>
  );
}

function News({ item }: { item: NewsItem }) {
  function close() {
    focusScreen();
    dismiss(item.subject);
  }
  return (
    <>
      <p role={item.isRefusal ? 'alert' : undefined}>{item.text}</p>
      <Action onClick={close}>OK</Action>
    </>
  );
}
