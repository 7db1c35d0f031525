// The picture for a whole room. A host sees it with their controls, and a watcher without. It has no pending gesture.
import { explainRound, isHost, playingSeats, seatsIn, seatsMoved } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { useLoad } from '../../hooks.ts';
import { rulesOf } from '../../state/matches.ts';
import { isForWatching } from '../../state/watching.ts';
import { aimOf, GROUP_WORDS, headcount, movedCount, roundOnShow } from '../../words/group.ts';
import { termsOf } from '../../words/match.ts';
import { Clock, Stakes } from '../clock.tsx';
import { Action, Outcome } from '../controls.tsx';
import { Person } from '../person.tsx';
import { Unreachable } from '../unreachable.tsx';
import { AnotherGo } from './another-go.tsx';
import { Address, Doorway } from './doorway.tsx';
import { HostTools } from './host-tools.tsx';
import { useRequest } from './request.ts';
import { Reveal } from './reveal.tsx';
import { Wall } from './wall.tsx';

const MOST_NAMED = 40;

interface Props {
  match: Match;
  isOffline: boolean;
  /** The group's code, if the room may be shown it. */
  code?: string;
  /** Set where the picture is part of another screen, which has the heading and leads on to the next game. */
  isInset?: boolean;
}

export function Projector(props: Props) {
  const { match, code, isInset } = props;
  return (
    <>
      <div class={isInset ? 'projector' : 'projector whole'}>
        {!isInset && <h1 class="caption">{termsOf(match)}</h1>}
        {match.round === 0 ? <Gathering {...props} /> : <Game key={match.id} {...props} />}
      </div>
      {isHost(match) && <HostTools match={match} code={code} />}
    </>
  );
}

function Gathering({ match, code }: Props) {
  const start = useRequest((session) => session.start(match.id));
  const players = playingSeats(match);
  return (
    <>
      {code && <Address code={code} isAnotherGo={match.origin === 'rematch'} />}
      <div class={code ? 'gathering' : 'gathering closed'}>
        {code && <Doorway code={code} />}
        <section class="card arrivals">
          <div class="count">
            <h2 class="headcount">
              <span role="status">{headcount(match)}</span>
            </h2>
            {isHost(match) && (
              <Action primary disabled={players.length < 2} {...start}>
                Start
              </Action>
            )}
          </div>
          <Wall match={match} seats={players.toReversed()} label="Who is here" />
          <p class="quiet host-line">
            Hosted by <Person match={match} seat={1} />
            {match.seats[0].away && <span class="gone">, who has gone</span>}
          </p>
        </section>
      </div>
    </>
  );
}

function Game({ match, isOffline, code, isInset }: Props) {
  const { value: rules } = useLoad(() => rulesOf(match), [], { isFixed: true });
  const round = roundOnShow(match);
  return (
    <>
      {match.result ? <Picked match={match} isInset={isInset} /> : <Countdown match={match} isOffline={isOffline} />}
      <section class="card showing" aria-label="The group">
        {/* A new key each round starts the animation again. */}
        {round && <Reveal key={round.round} match={match} round={round} emoji={rules?.emoji} />}
        <p class="why" role="status">
          {round ? `Round ${round.round}: ${explainRound(match, round)}` : !match.result && aimOf(match)}
        </p>
        {!match.result && <StillIn match={match} />}
        {match.result && !round && <Wall match={match} seats={playingSeats(match)} label="The players" />}
      </section>
      {code && <Address code={code} lead="For the next game:" />}
      {code && <Unreachable />}
    </>
  );
}

/** Among many, the piles have the room. Before there are any, it goes to those whom the round is waiting for. */
function StillIn({ match }: { match: Match }) {
  const stillIn = seatsIn(match);
  if (stillIn.length <= MOST_NAMED) return <Wall match={match} seats={stillIn} label="Still in" />;
  if (match.last) return null;
  return (
    <>
      <p class="quiet awaited">Yet to move:</p>
      <Wall match={match} seats={stillIn.filter((seat) => !match.seats[seat - 1].moved)} label="Yet to move" />
    </>
  );
}

function Countdown({ match, isOffline }: Props) {
  const { id, round } = match;
  const hurry = useRequest((session) => session.hurry(id, round), round);
  return (
    <section class="card countdown" aria-label="This round">
      <Clock match={match} />
      <div class="moves">
        <strong>{movedCount(match)}</strong>
        <progress aria-label="Moves made" max={seatsIn(match).length} value={seatsMoved(match).length} />
        <small class="stakes">
          <Stakes match={match} isOffline={isOffline} />
        </small>
      </div>
      {/* Each round has a button of its own, so that a tap which comes just too late does not hurry the next. */}
      {isHost(match) && (
        <Action key={round} primary {...hurry}>
          Hurry
        </Action>
      )}
    </section>
  );
}

function Picked({ match, isInset }: Pick<Props, 'match' | 'isInset'>) {
  const headline = GROUP_WORDS.ending(match);
  const words = (
    <>
      <strong style={{ '--letters': headline.length }}>{headline}</strong> {GROUP_WORDS.afterEnding(match)}
    </>
  );
  return (
    <section class="card picked" aria-label="The result">
      {/* A latecomer may be typing their name, so the focus is left with them. */}
      {isInset ? <p class="result">{words}</p> : <Outcome className="result">{words}</Outcome>}
      {isHost(match) && <AnotherGo match={match} />}
      {!match.you && !isInset && match.rematch && !isForWatching && (
        <Action href={`#/watch/${match.id}`}>Watch the next game</Action>
      )}
    </section>
  );
}
