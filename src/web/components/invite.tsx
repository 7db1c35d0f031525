import { useState } from 'preact/hooks';
import { isGroup } from '../../client/group-words.ts';
import { type Match, ThrowdownError } from '../../client/index.ts';
import { OWN_INVITE } from '../../client/words.ts';
import { useAction } from '../hooks.ts';
import { goTo } from '../state/route.ts';
import { asAnyone } from '../state/session.ts';
import { findInviteCode } from '../words/invite-code.ts';
import { PageRefusal } from '../words/problems.ts';
import { Action, Form } from './controls.tsx';

/** The match that a code leads to, or only its id if that is a group with no seat free. It signs nobody up. */
export async function preview(code: string): Promise<Match | string> {
  try {
    return await asAnyone((client) => client.preview(code));
  } catch (error) {
    if (error instanceof ThrowdownError && error.matchId) return error.matchId;
    throw error;
  }
}

/** Takes a code, or any link or message that holds one, and leads to the screen that states the invite's terms. */
export function InviteField() {
  const [typed, setTyped] = useState('');
  const { run, busy } = useAction(typed);
  async function open() {
    if (/#\/(match|watch)\//.test(typed))
      throw new PageRefusal('That link is for watching. Ask your friend for the invite code.');
    if (typed.includes('#/player/')) throw new PageRefusal('That is a private link. Open it in the address bar.');
    const code = findInviteCode(typed);
    const match = await preview(code);
    if (typeof match !== 'string' && match.you?.invite && !isGroup(match)) throw new PageRefusal(OWN_INVITE);
    goTo(`#/join/${encodeURIComponent(code)}`);
  }
  return (
    <Form className="row" onSubmit={() => run(open)}>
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
    </Form>
  );
}
