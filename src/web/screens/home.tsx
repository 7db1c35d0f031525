import type { Match, NewMatch, Session } from '../../client/index.ts';
import { MAX_SEATS } from '../../core/format.ts';
import { CarryOn } from '../components/carry-on.tsx';
import { Action, Problem } from '../components/controls.tsx';
import { BotAndLength, Choice, Name, SignUpClosed } from '../components/fields.tsx';
import { Gestures } from '../components/gestures.tsx';
import { InviteField } from '../components/invite.tsx';
import { useAction } from '../hooks.ts';
import { choices, readBot, readChoices, remember } from '../state/choices.ts';
import { enter } from '../state/on-screen.ts';
import { openingTaps, openWith, tapAgain } from '../state/opening.ts';
import { MOST_UNANSWERED } from '../state/outbox.ts';
import { isShutOut } from '../state/player.ts';
import { goTo } from '../state/route.ts';
import { takesOwnRules } from '../state/server.ts';

export const HomeScreen = () => (isShutOut.value ? <Closed /> : <Lobby />);

const Closed = () => (
  <section class="card narrow">
    <h1>No new players</h1>
    <SignUpClosed />
    <Action href="#/leaderboard">See the leaderboard</Action>
  </section>
);

function Lobby() {
  const { names, chosen, settings, problem } = readChoices();
  const { name: bot, description: aboutBot } = readBot();
  const { length } = choices.value;

  const opening = useAction();
  const taps = openingTaps.value;
  function play(gesture: string) {
    if (openingTaps.value.length > 0) tapAgain(gesture);
    else opening.run(() => openWith(gesture, { ...settings, bot }), 'Your move was not sent.');
  }
  // The gestures' height depends on the rule set, so whatever was drawn below them now would move when it came.
  if (!chosen) return problem ? <Problem text={problem} /> : <h1 class="caption">Loading the rules…</h1>;
  return (
    <>
      <div class="arena">
        {/* A match has a stage of the same height, so its gestures are where these were. */}
        <div class="stage lobby">
          <CarryOn />
          <div class="hero">
            <h1>Make your move</h1>
            <p class="quiet">{taps.length > 0 ? 'Sending…' : `Pick a gesture to play ${bot}, ${length}.`}</p>
          </div>
        </div>
        <Gestures
          key={chosen.name}
          rules={chosen}
          played={taps.at(-1)}
          isLocked={taps.length >= MOST_UNANSWERED}
          isOpening
          onPick={play}
        />
      </div>
      <section class="card" aria-label="Settings">
        <div class="fields">
          <Choice
            label="Rule set"
            value={settings.rules}
            options={names}
            onChange={(name) => remember('rules', name)}
          />
          <BotAndLength />
          <Name />
        </div>
        {takesOwnRules && <Action href="#/design">Design your own rules</Action>}
        <p class="quiet about">{chosen.description && `${chosen.name}: ${chosen.description}`}</p>
        <p class="quiet about">{aboutBot && `${bot}: ${aboutBot}`}</p>
      </section>
      <SettleIt />
      <PlayAPerson settings={settings} />
      <Problem text={problem} />
    </>
  );
}

const SettleIt = () => (
  <section class="card">
    <h2>Settle it in a group</h2>
    <div class="pair">
      <Action primary onClick={() => goTo('#/host/winner')}>
        Pick a winner
      </Action>
      <Action primary onClick={() => goTo('#/host/loser')}>
        Pick a loser
      </Action>
    </div>
    <p class="quiet">Who goes first, or who pays? Up to {MAX_SEATS} people play at once, each on their own phone.</p>
  </section>
);

function PlayAPerson({ settings }: { settings: NewMatch }) {
  const { run, busy } = useAction();
  const start = (request: (session: Session) => Promise<Match>) => run(() => enter(request));
  return (
    <section class="card">
      <h2>Play a person</h2>
      <div class="pair">
        <Action primary busy={busy} onClick={() => start((session) => session.createMatch(settings))}>
          Invite a friend
        </Action>
        <Action busy={busy} onClick={() => start((session) => session.quickMatch({ rules: settings.rules }))}>
          Quick match
        </Action>
      </div>
      <p class="quiet">A quick match is rated: first to 2, with 30 seconds a move.</p>
      <InviteField />
    </section>
  );
}
