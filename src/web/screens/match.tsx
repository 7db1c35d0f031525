import type { Match } from '../../client/index.ts';
import { Action, Outcome, Problem } from '../components/controls.tsx';
import { partsFor } from '../components/parts-for.ts';
import { Table } from '../components/table.tsx';
import { useSeen } from '../hooks.ts';
import { noteEndSeen } from '../state/endings.ts';
import { dismiss } from '../state/news.ts';
import { useMatch } from '../state/on-screen.ts';
import { termsOf } from '../words/match.ts';
import { inWords } from '../words/problems.ts';
import { wordsFor } from '../words/words-for.ts';

export function MatchScreen({ id }: { id: string }) {
  const { shown, problem } = useMatch(id);
  const hasEnded = Boolean(shown?.match.result);
  useSeen(() => {
    // An end that has been shown here needs no notice.
    if (!hasEnded) return;
    dismiss(id);
    noteEndSeen(id);
  }, [hasEnded]);

  if (shown?.error) return <Unavailable problem={problem ?? inWords(shown.error)} />;
  if (!shown) return problem ? <Unavailable problem={problem} /> : <h1 class="caption">Loading the match…</h1>;
  const { match } = shown;
  if (match.round > 0) return <Table shown={shown} />;
  const { Waiting } = partsFor(match);
  return (
    <>
      <h1 class="caption">{termsOf(match)}</h1>
      {match.result ? <NeverBegun match={match} /> : <Waiting match={match} />}
    </>
  );
}

const NeverBegun = ({ match }: { match: Match }) => (
  <section class="card narrow">
    <h2>No match</h2>
    <Outcome>{wordsFor(match).ending(match)}</Outcome>
    <Action primary href="#/">
      New match
    </Action>
  </section>
);

const Unavailable = ({ problem }: { problem: string }) => (
  <section class="card narrow">
    <h1>This match cannot be shown</h1>
    <Problem text={problem} />
    <Action primary href="#/">
      New match
    </Action>
  </section>
);
