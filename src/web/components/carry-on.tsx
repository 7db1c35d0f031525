import { useState } from 'preact/hooks';
import { isMyTurn, type Match } from '../../client/index.ts';
import { newestFirst, soonestFirst } from '../state/attention.ts';
import { openMatches } from '../state/matches.ts';
import { More } from './controls.tsx';
import { Hand } from './hand.tsx';
import { MatchLink } from './match-link.tsx';
import { SteadyRow, useSteadyList } from './steady-list.tsx';

const PAGE = 20;

function byUrgency(matches: Match[]): Match[] {
  const turns = matches.filter(isMyTurn).sort(soonestFirst);
  const offers = matches.filter(({ you }) => !you).sort(newestFirst);
  const others = matches.filter((match) => match.you && !isMyTurn(match)).sort(newestFirst);
  return [...turns, ...offers, ...others];
}

/** The unfinished matches. A picture holds their room until they come, so that their coming moves nothing. */
export function CarryOn() {
  const [most, setMost] = useState(PAGE);
  const slots = useSteadyList(byUrgency(openMatches.value), ({ id }) => id);
  if (slots.length === 0) {
    return (
      <div class="face-off">
        <Hand gesture="rock" />
        <Hand gesture="rock" />
      </div>
    );
  }
  return (
    <section class="card carry-on">
      <h2>Carry on</h2>
      <ul class="matches">
        {slots.slice(0, most).map(({ key, item }) => (
          <SteadyRow key={key}>{item && <MatchLink match={item} />}</SteadyRow>
        ))}
      </ul>
      {slots.length > most && <More onClick={() => setMost(most + PAGE)} />}
    </section>
  );
}
