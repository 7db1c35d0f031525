import { Action, Problem } from '../components/controls.tsx';
import { Table } from '../components/table.tsx';
import { Waiting } from '../components/waiting.tsx';
import { useSeen } from '../hooks.ts';
import { noteEndSeen } from '../state/endings.ts';
import { dismiss } from '../state/news.ts';
import { useMatch } from '../state/on-screen.ts';
import { termsOf } from '../words/match.ts';
import { inWords } from '../words/problems.ts';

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
  if (shown.match.round > 0) return <Table shown={shown} />;
  return (
    <>
      <h1 class="caption">{termsOf(shown.match)}</h1>
      <Waiting match={shown.match} />
    </>
  );
}

const Unavailable = ({ problem }: { problem: string }) => (
  <section class="card narrow">
    <h1>This match cannot be shown</h1>
    <Problem text={problem} />
    <Action primary href="#/">
      New match
    </Action>
  </section>
);
