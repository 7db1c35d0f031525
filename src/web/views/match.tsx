import { useEffect, useState } from 'preact/hooks';
import type { LiveMatch, Match } from '../../client/index.ts';
import { lengthOf } from '../../core/match.ts';
import { inWords, useAction, useLoad } from '../hooks.ts';
import { enter, useLive } from '../live.ts';
import { Board } from '../parts/board.tsx';
import { Problem, ShareLink } from '../parts/fields.tsx';
import { Gestures } from '../parts/gestures.tsx';
import { History } from '../parts/history.tsx';
import { client } from '../session.ts';
import { ending } from '../words.ts';

export function MatchView({ id }: { id: string }) {
  const { live, opening } = useLive(id);
  const [unplugged, setUnplugged] = useState(false);
  useEffect(() => {
    // The browser knows of a lost network long before a socket does.
    const update = () => setUnplugged(!navigator.onLine);
    const watch = new AbortController();
    for (const event of ['online', 'offline']) addEventListener(event, update, { signal: watch.signal });
    return () => watch.abort();
  }, []);

  if (live?.error) {
    return (
      <section class="card narrow">
        <h1>This match cannot be shown</h1>
        <Problem text={inWords(live.error)} />
        <a class="button primary" href="#/">
          New match
        </a>
      </section>
    );
  }
  const match = live?.match;
  return (
    <>
      <h1 class="caption">
        {match
          ? `${match.you ? '' : 'Watching: '}${match.rules}, ${lengthOf(match)}${match.rated ? ', rated' : ''}`
          : 'Loading the match…'}
      </h1>
      <Problem text={(unplugged || live?.online === false) && 'Offline. Reconnecting…'} />
      {match && (match.round === 0 ? <Waiting match={match} /> : <Table live={live} match={match} opening={opening} />)}
    </>
  );
}

function Waiting({ match }: { match: Match }) {
  const { run, problem } = useAction();
  const { id, you, result } = match;
  return (
    <section class="card narrow">
      <h2 class={result ? undefined : 'pulse'}>{result ? 'No match' : 'Waiting for an opponent'}</h2>
      {result && <p>{ending(match)}</p>}
      {you && !you.invite && !result && <p>The match starts as soon as they are here. Leaving this page cancels it.</p>}
      {you?.invite && (
        <>
          <p>Send a friend this code, or the link. It lasts a day.</p>
          <code class="invite">{you.invite}</code>
          <ShareLink label="Invite link" path={`#/join/${you.invite}`} />
        </>
      )}
      <Problem text={problem} />
      {result && (
        <a class="button primary" href="#/">
          New match
        </a>
      )}
      {you && !result && (
        <button type="button" onClick={() => run(() => client.cancel(id))}>
          Cancel
        </button>
      )}
    </section>
  );
}

function Table({ live, match, opening }: { live: LiveMatch; match: Match; opening?: string }) {
  const { id, you, status, round, rematch } = match;
  const rules = useLoad(() => client.matchRules(id), [id]);
  const { run, problem } = useAction();
  const [sent, setSent] = useState<{ round: number; gesture: string; problem?: string }>();
  const [resigning, setResigning] = useState(false);
  const move = (gesture: string) => {
    setSent({ round, gesture });
    live.move(gesture, round).catch((error) => setSent({ round: 0, gesture, problem: inWords(error) }));
  };
  useEffect(() => {
    if (opening && round === 1) move(opening);
  }, []);

  const playing = you !== null && status === 'playing';
  const offered = rematch !== null && rematch.offeredBy !== you?.seat;
  return (
    <>
      <Board match={match} />
      {playing && rules.value && (
        <Gestures
          gestures={rules.value.gestures}
          played={you.gesture ?? (sent?.round === round ? sent.gesture : null)}
          onPick={move}
        />
      )}
      <Problem text={problem ?? sent?.problem ?? (live.online && rules.problem)} />
      <div class="row centred" aria-live="polite">
        {playing && (
          <button type="button" onClick={() => setResigning(!resigning)}>
            {resigning ? 'Keep playing' : 'Resign'}
          </button>
        )}
        {playing && resigning && (
          <button type="button" class="primary" onClick={() => run(() => client.resign(id))}>
            Yes, resign
          </button>
        )}
        {you && !playing && (
          <button type="button" class="primary" onClick={() => run(async () => enter(await client.rematch(id)))}>
            {offered ? 'Accept the rematch' : 'Rematch'}
          </button>
        )}
        {!you && rematch && (
          <a class="button" href={`#/match/${rematch.id}`}>
            Watch the rematch
          </a>
        )}
        {playing && (
          <a class="button" href={`#/rules/${encodeURIComponent(match.rules)}`}>
            Who beats whom
          </a>
        )}
        {status === 'finished' && (
          <a class="button" href="#/">
            New match
          </a>
        )}
      </div>
      <History match={match} rounds={live.rounds} />
      <section class="card" aria-label="Share">
        <ShareLink label="Link for watchers" path={`#/match/${id}`} />
      </section>
    </>
  );
}
