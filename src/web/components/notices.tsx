// What the player must hear of on any screen.
import { useComputed } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { offers, turns, waits } from '../state/attention.ts';
import { dismiss, type NewsItem, shownNews } from '../state/news.ts';
import { onScreen } from '../state/on-screen.ts';
import { focusScreen } from '../state/route.ts';
import { isBanned, isSessionOffline } from '../state/session.ts';
import { noticesRest } from '../state/slips.ts';
import { TimeLeft } from './clock.tsx';
import { Action, RestContext } from './controls.tsx';
import { Cancel, Offer } from './offer.tsx';
import { partsFor } from './parts-for.ts';

const MOST_OF_A_KIND = 3;

/** This line always has its room, so it neither moves nor covers anything when it comes. */
export function Connection() {
  const isOffline = useComputed(() => isSessionOffline.value || onScreen.value?.isOffline).value;
  return (
    <section class="connection" aria-label="Connection" aria-live="polite">
      {isOffline && <p>You are offline, or the server is down.</p>}
      {!isOffline && isBanned.value && <p>You are banned from this server.</p>}
    </section>
  );
}

/** Each kind has its own notices, so that none can hide another. They lie at the foot of the window. */
export function Notices() {
  const notices = [
    ...turns.value.slice(0, 1).map((match) => <Turn key={match.id} match={match} others={turns.value.length - 1} />),
    ...offers.value.slice(0, MOST_OF_A_KIND).map((match) => <Offer key={match.id} match={match} />),
    ...shownNews.value.map((item) => <News key={item.subject} item={item} />),
    ...waits.value.slice(0, MOST_OF_A_KIND).map((match) => <Wait key={`wait ${match.id}`} match={match} />),
  ];
  const unshownOffers = offers.value.length - MOST_OF_A_KIND;
  // When one comes or goes, the others move.
  useLayoutEffect(() => noticesRest.start(), [notices.map(({ key }) => key).join()]);
  return (
    <aside aria-label="Notices" aria-live="polite">
      <RestContext.Provider value={noticesRest}>
        {notices.map((notice) => (
          <div key={notice.key} class="notice">
            {notice}
          </div>
        ))}
      </RestContext.Provider>
      {unshownOffers > 0 && <p class="notice">More offers are under Play.</p>}
    </aside>
  );
}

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
          You have offered <bdi>{reservedFor.name}</bdi> a rematch.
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
      <p>{item.text}</p>
      <Action onClick={close}>OK</Action>
    </>
  );
}
