import { useState } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { lengthOf } from '../../core/match.ts';
import { choices, remember } from '../choices.ts';
import { useAction, useLoad } from '../hooks.ts';
import { enter } from '../live.ts';
import { Choice, Name, Problem } from '../parts/fields.tsx';
import { Gestures } from '../parts/gestures.tsx';
import { MatchList } from '../parts/match-list.tsx';
import { asPlayer, client, ifPlayer } from '../session.ts';

const FORMATS = [...[1, 2, 3, 5, 10].map((firstTo) => ({ firstTo })), ...[5, 20, 100].map((rounds) => ({ rounds }))];
/** Lets the first gestures be drawn before the server has answered. */
const CLASSIC = [{ name: 'classic', gestures: ['rock', 'paper', 'scissors'] }];

export function Home() {
  const [, redraw] = useState({});
  const [code, setCode] = useState('');
  const offer = useLoad(() => Promise.all([client.listRules({ limit: 1000 }), client.listBots()]), []);
  const unfinished = useLoad(
    () => ifPlayer(() => client.listMatches({ status: ['waiting', 'playing'], limit: 5 })),
    [],
  );
  const { run, problem } = useAction();

  const { bot, length } = choices;
  const [sets, bots] = [offer.value?.[0].items ?? CLASSIC, offer.value?.[1].items ?? []];
  // The server may no longer offer what was chosen last time.
  const { name: rules, gestures } = sets.find(({ name }) => name === choices.rules) ?? sets[0];
  const settings = { rules, ...FORMATS.find((format) => lengthOf(format) === length) };
  const choose = (key: keyof typeof choices) => (value: string) => {
    remember(key, value);
    redraw({});
  };
  const start = (request: () => Promise<Match>, gesture?: string) =>
    run(async () => enter(await asPlayer(request), gesture));
  const join = (event: Event) => {
    event.preventDefault();
    start(() => client.join(code.replace(/^.*\//, '')));
  };

  return (
    <>
      <div class="hero">
        <h1>Make your move</h1>
        <p class="quiet">
          Pick a gesture to play {bot}, {length}.
        </p>
      </div>
      <Gestures
        gestures={offer.value || rules === choices.rules ? gestures : []}
        onPick={(gesture) => start(() => client.createMatch({ ...settings, bot }), gesture)}
      />
      <Problem text={problem ?? offer.problem} />
      <section class="card" aria-label="Settings">
        <div class="fields">
          <Choice label="Rule set" value={rules} options={sets.map(({ name }) => name)} onChange={choose('rules')} />
          <Choice
            label="Bot"
            value={bot}
            options={bots.length > 0 ? bots.map(({ name }) => name) : [bot]}
            onChange={choose('bot')}
          />
          <Choice label="Match length" value={length} options={FORMATS.map(lengthOf)} onChange={choose('length')} />
          <Name />
        </div>
        <p class="quiet">
          {bot}: {bots.find(({ name }) => name === bot)?.description}
        </p>
      </section>
      <section class="card">
        <h2>Play a person</h2>
        <div class="row">
          <button type="button" class="primary" onClick={() => start(() => client.createMatch(settings))}>
            Invite a friend
          </button>
          <button type="button" onClick={() => start(() => client.quickMatch({ rules }))}>
            Quick match
          </button>
        </div>
        <p class="quiet">A quick match is rated: first to 2, with 30 seconds a move.</p>
        <form class="row" onSubmit={join}>
          <label>
            Invite code
            <input
              required
              value={code}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          </label>
          <button type="submit">Join</button>
        </form>
      </section>
      {unfinished.value && unfinished.value.items.length > 0 && (
        <section class="card">
          <h2>Carry on</h2>
          <MatchList matches={unfinished.value.items} />
        </section>
      )}
    </>
  );
}
