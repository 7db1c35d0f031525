import { useLive } from '../live.ts';
import { Action, Problem } from '../parts/controls.tsx';
import { Table } from '../parts/table.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { inWords, termsOf } from '../words.ts';

export function MatchView({ id }: { id: string }) {
  const { live, problem } = useLive(id);
  const match = live?.match;
  const fault = live?.error ? inWords(live.error) : !match && problem;
  if (fault) {
    return (
      <section class="card narrow">
        <h1>This match cannot be shown</h1>
        <Problem text={fault} />
        <Action primary href="#/">
          New match
        </Action>
      </section>
    );
  }
  if (!match) return <h1 class="caption">Loading the match…</h1>;
  return (
    <>
      <h1 class="caption">
        {!match.you && match.round > 0 && 'Watching: '}
        {termsOf(match)}
      </h1>
      {match.round === 0 ? <Waiting match={match} /> : <Table live={live} match={match} />}
    </>
  );
}
