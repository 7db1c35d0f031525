import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { useKeptClear } from '../notices/room.ts';
import { wordsFor } from '../words/words-for.ts';
import { Outcome } from './controls.tsx';
import { partsFor } from './parts-for.ts';

/** The result, and what to do next. Whatever the others do about a rematch changes only words, and those below the buttons. */
export function Ending({ match }: { match: Match }) {
  const words = wordsFor(match);
  const { Next, hasResigned } = partsFor(match);
  const box = useRef<HTMLDivElement>(null);
  useKeptClear(box);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={box} class={hasResigned(match) ? 'ending resigned' : 'ending'}>
      <Outcome className="result">
        <strong>{words.ending(match)}</strong> {words.afterEnding(match)}
      </Outcome>
      <Next match={match} />
    </div>
  );
}
