import type { Match } from '../../../client/index.ts';
import { OWN_INVITE } from '../../../client/words.ts';
import { nameOfOpponent } from '../../words/names.ts';
import { Action } from '../controls.tsx';
import type { Parts } from '../parts.ts';
import { HeadToHead } from '../statistics.tsx';
import { PairBoard } from './board.tsx';
import { PairHistory } from './history.tsx';
import { PairNext } from './rematch.tsx';
import { PairWaiting } from './waiting.tsx';

export const PAIR_PARTS: Parts = {
  AlreadySeated: OwnMatch,
  Waiting: PairWaiting,
  Board: PairBoard,
  History: PairHistory,
  People: RecordAtEnd,
  Call,
  Next: PairNext,
  hasResigned: ({ you, result }) => you !== null && result?.by === 'resignation' && result.winner !== you.seat,
};

function OwnMatch({ match: { id, you, round } }: { match: Match }) {
  const whyNotJoinable = round > 0 ? 'You have a seat in it already.' : 'Your invite is closed.';
  return (
    <section class="card narrow">
      <h1>Your match</h1>
      <p>{you?.invite ? OWN_INVITE : whyNotJoinable}</p>
      <Action primary href={`#/match/${id}`}>
        Go to the match
      </Action>
    </section>
  );
}

function RecordAtEnd({ match }: { match: Match }) {
  const isAgainstPerson = match.you !== null && match.seats[1].kind === 'player';
  return match.result && isAgainstPerson ? <HeadToHead match={match} /> : null;
}

function Call({ match }: { match: Match }) {
  const name = <bdi>{nameOfOpponent(match)}</bdi>;
  const hasJustJoined = match.round === 1 && match.you?.seat === 1;
  return hasJustJoined ? <>{name} has joined. Your move!</> : <>Your move against {name}.</>;
}
