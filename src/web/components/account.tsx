import { useState } from 'preact/hooks';
import { useAction } from '../hooks.ts';
import { erasePlayer, replacePrivateLink } from '../state/account.ts';
import type { StoredPlayer } from '../state/player.ts';
import { rename } from '../state/profile.ts';
import { Action, Confirm, Form } from './controls.tsx';
import { CopyableLink, linkTo, QrCode } from './share.tsx';

export function Account({ name, onErased }: { name: string; onErased(): void }) {
  const [typed, setTyped] = useState<string>();
  const [renaming, erasing] = [useAction(typed), useAction()];
  async function save() {
    await rename(typed ?? name);
    setTyped(undefined);
  }
  return (
    <section class="card" aria-label="Your player">
      <Form className="row" onSubmit={() => renaming.run(save)}>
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
      </Form>
      <Confirm
        labels={['Erase this player', 'Keep this player', 'Yes, erase']}
        warning="Your name, record and ratings go for good, and any match in play is resigned."
        busy={erasing.busy}
        onConfirm={() => erasing.run(() => erasePlayer().then(onErased), 'No erasure is confirmed.')}
      />
    </section>
  );
}

/** The link is hidden until it is asked for, so that it is not in a screenshot or a stream by chance. */
export function PrivateLink({ player }: { player: StoredPlayer }) {
  const [isShown, setShown] = useState(false);
  const link = linkTo(`#/player/${encodeURIComponent(player.token)}`);
  return (
    <section class="card">
      <h2>Play on another device</h2>
      <p>
        Your private link makes another browser this player, and brings you back if this one forgets you.{' '}
        <strong>Keep it secret:</strong> whoever has it can play as you, or erase you.
      </p>
      <Action onClick={() => setShown(!isShown)}>{isShown ? 'Hide' : 'Show'} my private link</Action>
      {isShown && <CopyableLink label="Private link" link={link} carries="this player" />}
      {isShown && <QrCode link={link} />}
      <NewLink isHalfDone={player.formerToken !== undefined} />
    </section>
  );
}

function NewLink({ isHalfDone }: { isHalfDone: boolean }) {
  const [timesDone, setTimesDone] = useState(0);
  const { run, busy } = useAction();
  async function replace() {
    await replacePrivateLink();
    setTimesDone(timesDone + 1);
  }
  const onConfirm = () => run(replace, 'The old link may still work.');
  if (isHalfDone && !busy) {
    return (
      <>
        <p class="problem">Making a new link was cut off, so the old one may still work.</p>
        <Action primary onClick={onConfirm}>
          End the old link
        </Action>
      </>
    );
  }
  return (
    <>
      <Confirm
        labels={['Make a new private link', 'Keep the link', 'Yes, make a new link']}
        warning="The old link stops working, and your other browsers are signed out. This one stays signed in."
        scope={timesDone}
        busy={busy}
        onConfirm={onConfirm}
      />
      <p role="status">
        {timesDone > 0 && 'You have a new private link. The old one has ended, and your other browsers are signed out.'}
      </p>
    </>
  );
}
