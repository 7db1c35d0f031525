import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isViewerOut, whyViewerIsOut } from '../../client/group-words.ts';
import type { Match, RuleSummary } from '../../client/index.ts';
import { useAction, useLoad } from '../hooks.ts';
import { lastOffered } from '../state/choices.ts';
import { rulesOf } from '../state/matches.ts';
import type { Shown } from '../state/on-screen.ts';
import { MOST_UNANSWERED, send, unsentGestures } from '../state/outbox.ts';
import { focusScreen, route } from '../state/route.ts';
import { asPlayer } from '../state/session.ts';
import { termsOf } from '../words/match.ts';
import { wordsFor } from '../words/words-for.ts';
import { Action, bringIntoView, Confirm, Problem } from './controls.tsx';
import { Ending } from './ending.tsx';
import { Gestures } from './gestures.tsx';
import { Lookup } from './lookup.tsx';
import { OwnRulesInFull } from './own-rules.tsx';
import { partsFor } from './parts-for.ts';
import { WatchLink } from './share.tsx';

/** A match that has begun. */
export function Table({ shown: { match, rounds, isOffline } }: { shown: Shown }) {
  const { id, you, result } = match;
  const { Board, People, History } = partsFor(match);
  const hasControls = you !== null && !isViewerOut(match);
  const { value: rules, problem } = useLoad(() => rulesOf(match), [], { isFixed: true });
  // A match that has only just been made has the rules that are on offer, so the next tap need not wait for its own.
  const hasOfferedRules = route.value.keepsTapping && !match.ownRules;
  const summary = rules ?? (hasOfferedRules ? lastOffered(match.rules) : undefined);
  const [wasPlaying] = useState(!result);
  const [showsRules, setShowsRules] = useState(false);

  useLayoutEffect(() => {
    if (document.activeElement === document.body) focusScreen();
  }, []);
  function toggleRules() {
    if (showsRules) scrollTo(0, 0);
    setShowsRules(!showsRules);
  }
  const rulesButton = <Action onClick={toggleRules}>{showsRules ? 'Hide the rules' : 'Who beats whom'}</Action>;
  return (
    <>
      <div class={showsRules && !result ? 'arena with-rules' : 'arena'}>
        <div class="stage">
          <h1 class="caption">
            {!you && 'Watching: '}
            {termsOf(match)}
          </h1>
          <Board match={match} emoji={summary?.emoji} isOffline={isOffline} />
        </div>
        {/* The controls keep some room at the end, so that the result takes the place of whichever was tapped. */}
        <div class={result ? 'stack over' : 'stack'}>
          {hasControls && wasPlaying && summary && (
            <Controls match={match} rules={summary} isOffline={isOffline}>
              {rulesButton}
            </Controls>
          )}
          {isViewerOut(match) && !result && (
            <p class="card sidelined" role="status">
              {whyViewerIsOut(match)}
            </p>
          )}
          {result && <Ending match={match} />}
        </div>
      </div>
      <Problem text={!isOffline && problem} />
      {result && <People match={match} />}
      {(!hasControls || result) && rulesButton}
      {showsRules && rules && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard.
        <section class="card rules-in-match" aria-label="Who beats whom" tabIndex={0} ref={bringIntoView}>
          {match.ownRules ? <OwnRulesInFull match={match} rules={rules} /> : <Lookup rules={rules} />}
        </section>
      )}
      {!result && <People match={match} />}
      <History match={match} rounds={rounds} emoji={summary?.emoji} />
      <section class="card" aria-label="Share">
        <WatchLink id={id} />
      </section>
    </>
  );
}

interface ControlsProps {
  match: Match;
  rules: RuleSummary;
  isOffline: boolean;
  /** This stands beside Resign. */
  children: ComponentChildren;
}

function Controls({ match, rules, isOffline, children }: ControlsProps) {
  const { run, busy: isResigning } = useAction(`${match.round} ${match.status}`);
  const unsent = unsentGestures(match);
  const played = match.you?.gesture ?? unsent.at(-1);
  const mayTapAhead = match.seats[1].kind === 'bot' && !isOffline && unsent.length < MOST_UNANSWERED;
  const isLocked = Boolean(isResigning || match.result || (played && !mayTapAhead));
  const warning = wordsFor(match).beforeResigning(match);
  return (
    <div class="controls">
      <Gestures
        rules={rules}
        played={played}
        isLocked={isLocked}
        isOpening={Boolean(route.value.keepsTapping)}
        onPick={(gesture) => send(match, gesture)}
      />
      <Confirm
        labels={['Resign', 'Keep playing', 'Yes, resign']}
        warning={isResigning ? 'Resigning…' : warning}
        scope={match.round}
        busy={isResigning}
        onConfirm={() => run(() => asPlayer((session) => session.resign(match.id)), 'No resignation is confirmed.')}
      >
        {children}
      </Confirm>
    </div>
  );
}
