import { isGroup } from '../../client/group-words.ts';
import type { Match } from '../../client/index.ts';
import { opponentOf } from '../../client/words.ts';
import { useAction } from '../hooks.ts';
import { choices, useChoices } from '../state/choices.ts';
import { openMatches } from '../state/matches.ts';
import { enter } from '../state/on-screen.ts';
import { Action, Problem } from './controls.tsx';

/** The server gives this name to a player who has been erased. */
const ERASED = 'deleted player';

/** The people in these matches, each with a way to challenge them. */
export function Opponents({ matches }: { matches: readonly Match[] }) {
  const { settings } = useChoices();
  const { run, busy, problem } = useAction();
  const names = new Map<string, string>();
  for (const { kind, id, name } of matches.filter((match) => !isGroup(match)).map(opponentOf)) {
    if (kind === 'player' && id && name && name !== ERASED) names.set(id, name);
  }
  if (names.size === 0) return null;

  function challenge(opponent: string) {
    const waiting = openMatches.value.find(({ you, reservedFor }) => you && reservedFor?.id === opponent);
    run(() => enter(async (session) => waiting ?? session.createMatch({ ...settings, opponent })));
  }
  return (
    <section class="card">
      <h2>Past opponents</h2>
      <p class="quiet">
        A challenge is to {settings.rules}, {choices.value.length}, as last chosen under Play.
      </p>
      <ul class="opponents">
        {[...names].map(([id, name]) => (
          <li key={id}>
            <bdi class="name">{name}</bdi>
            <Action busy={busy} aria-label={`Challenge ${name}`} onClick={() => challenge(id)}>
              Challenge
            </Action>
          </li>
        ))}
      </ul>
      <Problem text={problem} />
    </section>
  );
}
