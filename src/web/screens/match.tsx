import { useLayoutEffect, useRef } from 'preact/hooks';
import { isGroup, isViewerOnlyHosting, wasCalledOff, whyViewerIsOut } from '../../client/group-words.ts';
import type { Match } from '../../client/index.ts';
import { Action, Outcome, Problem } from '../components/controls.tsx';
import { Projector } from '../components/group/projector.tsx';
import { OwnRules } from '../components/own-rules.tsx';
import { partsFor } from '../components/parts-for.ts';
import { Table } from '../components/table.tsx';
import { useSeen } from '../hooks.ts';
import { codeOf, noteCode } from '../state/codes.ts';
import { gameBefore } from '../state/earlier-games.ts';
import { noteEndSeen, noteRemovalSeen } from '../state/endings.ts';
import { dismiss } from '../state/news.ts';
import { type Shown, useMatch } from '../state/on-screen.ts';
import { termsOf } from '../words/match.ts';
import { inWords } from '../words/problems.ts';
import { wordsFor } from '../words/words-for.ts';

export function MatchScreen({ id }: { id: string }) {
  const { shown, problem } = useMatch(id);
  const match = shown?.match;
  const hasEnded = Boolean(match?.result || match?.removed);
  useSeen(() => {
    // An end that has been shown here needs no notice.
    if (!hasEnded) return;
    dismiss(id);
    noteEndSeen(id);
    if (match?.removed) noteRemovalSeen(id);
  }, [hasEnded]);

  const invite = match && isGroup(match) ? match.you?.invite : undefined;
  useLayoutEffect(() => noteCode(id, invite), [invite]);
  const hadSeat = useRef(false);
  hadSeat.current ||= Boolean(invite);

  if (shown?.error) return <Unavailable problem={problem ?? inWords(shown.error)} />;
  if (!shown) return problem ? <Unavailable problem={problem} /> : <h1 class="caption">Loading the match…</h1>;
  if (shown.match.removed) return <NoPart title="Removed" why={whyViewerIsOut(shown.match)} />;
  if (hadSeat.current && !shown.match.you) return <NoPart title="No seat" why="You are no longer in this group." />;
  return <MatchView shown={shown} code={shown.match.you ? (invite ?? codeOf(id)) : undefined} />;
}

/** A match at any stage, as a player or a watcher sees it. */
export function MatchView({ shown, code }: { shown: Shown; code?: string }) {
  const { match } = shown;
  useTopAtStart(match);
  if (wasCalledOff(match)) {
    // The code of a later game outlives it, and is the way to another go.
    const liveCode = gameBefore(match.id) && code;
    return <NoPart title="No match" why={wordsFor(match).ending(match)} code={liveCode} />;
  }
  if (isForRoom(match)) {
    return (
      <>
        <Projector match={match} isOffline={shown.isOffline} code={code} />
        <OwnRules match={match} />
      </>
    );
  }
  if (match.round > 0) return <Table shown={shown} />;
  const { Waiting } = partsFor(match);
  return (
    <>
      <h1 class="caption">{termsOf(match)}</h1>
      <Waiting match={match} />
      <OwnRules match={match} />
    </>
  );
}

/** The room's picture is for whoever has no gestures to play, which includes any host until the start. */
function isForRoom(match: Match): boolean {
  const { you, round } = match;
  return isGroup(match) && (!you || isViewerOnlyHosting(match) || (you.seat === 1 && round === 0));
}

/** Someone who has scrolled down while they waited would see neither the clock nor the gestures. */
function useTopAtStart({ round }: Match): void {
  const wasWaiting = useRef(false);
  useLayoutEffect(() => {
    if (wasWaiting.current) scrollTo(0, 0);
    wasWaiting.current = round === 0;
  }, [round === 0]);
}

const NoPart = ({ title, why, code }: { title: string; why: string; code?: string }) => (
  <section class="card narrow">
    <h1>{title}</h1>
    <Outcome>{why}</Outcome>
    {code && <Action href={`#/join/${code}`}>Back to the group</Action>}
    <Action primary href="#/">
      New match
    </Action>
  </section>
);

export const Unavailable = ({ problem }: { problem: string }) => (
  <section class="card narrow">
    <h1>This match cannot be shown</h1>
    <Problem text={problem} />
    <Action primary href="#/">
      New match
    </Action>
  </section>
);
