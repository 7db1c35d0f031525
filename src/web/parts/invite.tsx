import { useState } from 'preact/hooks';
import { type Match, ThrowdownError } from '../../client/index.ts';
import { OWN_INVITE } from '../../client/words.ts';
import { useAction } from '../hooks.ts';
import { enter } from '../live.ts';
import { asAnyone } from '../player.ts';
import { Action, Problem } from './controls.tsx';

/** The match that a code leads to. It takes no seat, and signs nobody up. */
export const preview = (code: string): Promise<Match> => asAnyone((client) => client.preview(code));

/** Takes a code, or any link that holds one. */
export function InviteField() {
  const [typed, setTyped] = useState('');
  const { run, busy, problem } = useAction();
  async function join() {
    const refusal = (detail: string) => new ThrowdownError('invalid-request', detail);
    if (typed.includes('#/match/')) throw refusal('That link is for watching. Ask your friend for the invite code.');
    const code = typed.trim().replace(/^.*\/(?=.)/, '');
    if ((await preview(code)).you?.invite) throw refusal(OWN_INVITE);
    await enter((session) => session.join(code));
  }
  const submit = (event: Event) => {
    event.preventDefault();
    run(join);
  };
  return (
    <form class="row" onSubmit={submit}>
      <label>
        Invite code
        <input
          required
          value={typed}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <Action busy={busy}>Join</Action>
      <Problem text={problem} />
    </form>
  );
}
