import { useState } from 'preact/hooks';
import { isMyTurn, type Match } from '../../client/index.ts';
import { BOT_MOVE_SECONDS } from '../../client/words.ts';
import { lengthOf } from '../../core/match.ts';
import { choices, remember, USUAL, useRuleSets } from '../choices.ts';
import { useAction, useLoad } from '../hooks.ts';
import { enter } from '../live.ts';
import { opening, send } from '../outbox.ts';
import { Action, More, Problem } from '../parts/controls.tsx';
import { Choice, Name } from '../parts/fields.tsx';
import { Gestures } from '../parts/gestures.tsx';
import { InviteField } from '../parts/invite.tsx';
import { MatchList } from '../parts/match-list.tsx';
import { mostPressing, openMatches } from '../parts/notices.tsx';
import { visitor } from '../player.ts';

const FORMATS = [...[1, 2, 3, 5, 10].map((firstTo) => ({ firstTo })), ...[5, 20, 100].map((rounds) => ({ rounds }))];

export function Home() {
  const { names, chosen, problem } = useRuleSets();
  const bots = useLoad(() => visitor.listBots(), []).value?.items;
  const [solo, duel] = [useAction(), useAction()];

  const { length } = choices.value;
  const found = bots?.find(({ name }) => name === choices.value.bot) ?? bots?.find(({ name }) => name === USUAL.bot);
  const [bot, rules] = [found?.name ?? choices.value.bot, chosen?.name ?? choices.value.rules];
  const settings = { rules, ...FORMATS.find((format) => lengthOf(format) === length) };
  const choose = (key: keyof typeof USUAL) => (value: string) => remember(key, value);
  async function playBot(gesture: string) {
    opening.value = gesture;
    try {
      send(await enter((session) => session.createMatch({ ...settings, bot, moveSeconds: BOT_MOVE_SECONDS })), gesture);
    } finally {
      opening.value = null;
    }
  }
  const playPerson = (request: Parameters<typeof enter>[0]) => () => duel.run(() => enter(request));

  return (
    <>
      <CarryOn />
      <div class="hero">
        <h1>Make your move</h1>
        <p class="quiet">{solo.busy ? 'Sending…' : `Pick a gesture to play ${bot}, ${length}.`}</p>
      </div>
      <Gestures
        gestures={chosen?.gestures ?? []}
        played={solo.busy ? opening.value : null}
        onPick={(gesture) => solo.run(() => playBot(gesture))}
      />
      <Problem text={solo.problem ? `Your move was not sent. ${solo.problem}` : problem} />
      <section class="card" aria-label="Settings">
        <div class="fields">
          <Choice label="Rule set" value={rules} options={names} onChange={choose('rules')} />
          <Choice label="Bot" value={bot} options={bots?.map(({ name }) => name) ?? []} onChange={choose('bot')} />
          <Choice label="Match length" value={length} options={FORMATS.map(lengthOf)} onChange={choose('length')} />
          <Name />
        </div>
        <p class="quiet">{found && `${bot}: ${found.description}`}</p>
      </section>
      <section class="card">
        <h2>Play a person</h2>
        <div class="pair">
          <Action primary busy={duel.busy} onClick={playPerson((session) => session.createMatch(settings))}>
            Invite a friend
          </Action>
          <Action busy={duel.busy} onClick={playPerson((session) => session.quickMatch({ rules }))}>
            Quick match
          </Action>
          <Problem text={duel.problem} />
        </div>
        <p class="quiet">A quick match is rated: first to 2, with 30 seconds a move.</p>
        <InviteField />
      </section>
    </>
  );
}

/** The unfinished matches that no notice shows: first those that wait for the player, and then the newest. */
function CarryOn() {
  const [most, setMost] = useState(2);
  const noticed = mostPressing();
  const need = (match: Match) => Number(isMyTurn(match) || !match.you);
  const matches = openMatches()
    .filter((match) => match !== noticed)
    .sort((a, b) => need(b) - need(a) || b.createdAt.localeCompare(a.createdAt));
  if (matches.length === 0) return null;
  return (
    <section class="card">
      <h2>Carry on</h2>
      <MatchList matches={matches.slice(0, most)} />
      <More onClick={matches.length > most ? () => setMost(Infinity) : undefined} />
    </section>
  );
}
