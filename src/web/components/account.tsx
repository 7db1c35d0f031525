import { useState } from 'preact/hooks';
import { useAction } from '../hooks.ts';
import { erasePlayer } from '../state/account.ts';
import { noteName } from '../state/player.ts';
import { client } from '../state/session.ts';
import { Action, Confirm, Form, Problem } from './controls.tsx';
import { CopyableLink, linkTo, QrCode } from './share.tsx';

export function Account({ name, onErased }: { name: string; onErased(): void }) {
  const [typed, setTyped] = useState<string>();
  const [renaming, erasing] = [useAction(), useAction()];
  async function rename() {
    const renamed = await client.rename(typed ?? name);
    noteName(renamed.name);
    setTyped(undefined);
  }
  return (
    <section class="card" aria-label="Your player">
      <Form className="row" onSubmit={() => renaming.run(rename)}>
        <label>
          Your name
          <input
            required
            value={typed ?? name}
            maxLength={32}
            autocomplete="nickname"
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Action busy={renaming.busy}>Rename</Action>
        <Problem text={renaming.problem} />
      </Form>
      <Confirm
        labels={['Erase this player', 'Keep this player', 'Yes, erase']}
        warning="Your name, record and ratings go for good, and any match in play is resigned."
        busy={erasing.busy}
        onConfirm={() => erasing.run(() => erasePlayer().then(onErased))}
      />
      <Problem text={erasing.problem} />
    </section>
  );
}

/** The link is hidden until it is asked for, so that it is not in a screenshot or a stream by chance. */
export function PrivateLink({ token }: { token: string }) {
  const [isShown, setShown] = useState(false);
  const link = linkTo(`#/player/${encodeURIComponent(token)}`);
  return (
    <section class="card">
      <h2>Play on another device</h2>
      <p>
        Your private link makes another browser this player, and brings you back if this one forgets you.{' '}
        <strong>Keep it secret:</strong> whoever has it can play as you, or erase you.
      </p>
      <Action onClick={() => setShown(!isShown)}>{isShown ? 'Hide' : 'Show'} my private link</Action>
      {isShown && <CopyableLink label="Private link" link={link} />}
      {isShown && <QrCode link={link} />}
    </section>
  );
}
