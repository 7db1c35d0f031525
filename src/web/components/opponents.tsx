import { useState } from 'preact/hooks';
import type { NewMatch, Stats } from '../../client/index.ts';
import { lengthOf } from '../../core/format.ts';
import { useAction } from '../hooks.ts';
import { choices, readChoices } from '../state/choices.ts';
import { openMatches } from '../state/matches.ts';
import { tell } from '../state/news.ts';
import { enter } from '../state/on-screen.ts';
import { termsOf } from '../words/match.ts';
import { nameOfPerson } from '../words/names.ts';
import { coverageOf, recordOf } from '../words/statistics.ts';
import { Action, More } from './controls.tsx';

const PAGE = 5;

type Opponent = Stats['opponents'][number];

/** The people in the player's latest matches, each with the record against them and a way to challenge them. */
export function Opponents({ stats }: { stats: Stats }) {
  const { settings } = readChoices();
  const { run, busy } = useAction();
  const [most, setMost] = useState(PAGE);
  if (stats.opponents.length === 0) return null;
  return (
    <section class="card">
      <h2>Past opponents</h2>
      <p class="quiet">
        Your record against each in {coverageOf(stats)}. A challenge is to {settings.rules}, {choices.value.length}, as
        last chosen under Play.
      </p>
      <ul class="opponents">
        {stats.opponents.slice(0, most).map((opponent) => (
          <li key={opponent.id}>
            <span>
              <bdi class={opponent.erased ? 'erased' : 'name'}>{nameOfPerson(opponent)}</bdi>
              <small>{recordOf(opponent)}</small>
            </span>
            {!opponent.erased && (
              <Action
                busy={busy}
                aria-label={`Challenge ${nameOfPerson(opponent)}`}
                onClick={() => run(() => challenge(opponent, settings), 'No challenge was sent.')}
              >
                Challenge
              </Action>
            )}
          </li>
        ))}
      </ul>
      {stats.opponents.length > most && <More onClick={() => setMost(Infinity)} />}
    </section>
  );
}

/** Only one challenge to a person can wait at a time, so a second tap leads to the first. */
async function challenge(opponent: Opponent, settings: NewMatch & { rules: string }): Promise<void> {
  const earlier = openMatches.value.find(
    ({ you, origin, reservedFor }) => you && origin === 'challenge' && reservedFor?.id === opponent.id,
  );
  await enter(async (session) => earlier ?? session.createMatch({ ...settings, opponent: opponent.id }));
  const hasOtherTerms = earlier && (earlier.rules !== settings.rules || lengthOf(earlier) !== choices.value.length);
  if (!hasOtherTerms) return;
  const stillWaiting = `Your earlier challenge to ${nameOfPerson(opponent)} is still waiting: ${termsOf(earlier)}.`;
  tell(`${stillWaiting} To offer other terms, cancel it first.`, { subject: earlier.id, isRefusal: true });
}
