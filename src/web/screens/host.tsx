import { useState } from 'preact/hooks';
import type { Session } from '../../client/index.ts';
import { MAX_SEATS } from '../../core/format.ts';
import { Action, Form } from '../components/controls.tsx';
import { Name, NameField, SignUpClosed } from '../components/fields.tsx';
import { useAction } from '../hooks.ts';
import { readChoices } from '../state/choices.ts';
import { enter } from '../state/on-screen.ts';
import { isShutOut, player } from '../state/player.ts';
import { rename } from '../state/profile.ts';
import { aimOf } from '../words/group.ts';

interface Props {
  pick: 'winner' | 'loser';
  /** Gives the host's own rules, which take the place of the rule set last chosen. */
  ownRules?(): object;
}

/** Asks a host for their name, and whether they play, before their group is made. */
export function HostScreen({ pick, ownRules }: Props) {
  const { rules } = readChoices().settings;
  const [typed, setTyped] = useState<string>();
  const { run, busy } = useAction(typed);

  async function create(session: Session, hostPlays: boolean) {
    const name = typed?.trim();
    if (name && name !== player.value?.name) await rename(name);
    const game = ownRules ? { ownRules: ownRules() } : { rules };
    return session.createMatch({ ...game, pick, hostPlays, capacity: MAX_SEATS });
  }
  const host = (hostPlays: boolean) => () => run(() => enter((session) => create(session, hostPlays)));

  return (
    // Enter in the name's field must not choose for them.
    <Form className="card narrow" onSubmit={() => {}}>
      <h1>Pick a {pick}</h1>
      {isShutOut.value ? (
        <SignUpClosed />
      ) : (
        <>
          {player.value ? <NameField value={typed ?? player.value.name} onInput={setTyped} /> : <Name />}
          <div class="pair">
            <Action primary busy={busy} onClick={host(true)}>
              I play too
            </Action>
            <Action primary busy={busy} onClick={host(false)}>
              I only host
            </Action>
            <small>For a table of friends. You move on this device.</small>
            <small>For a projector. You can hurry a round, and remove people during play.</small>
          </div>
          <p class="quiet">
            {aimOf({ pick })} The rules are {ownRules ? 'your own, from the designer' : rules}.
          </p>
        </>
      )}
    </Form>
  );
}
