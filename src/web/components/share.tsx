import { useMemo, useState } from 'preact/hooks';
import { lazyPart } from '../state/lazy.ts';
import { serverUrl } from '../state/server.ts';
import { Action } from './controls.tsx';
import qrUrl from './qr-picture.ts?part';

export const linkTo = (address: string): string => new URL(address, serverUrl).href;

/** Every way to pass an invite on. */
export function Invitation({ code, hint }: { code: string; hint: string }) {
  const link = linkTo(`#/join/${code}`);
  return (
    <>
      <p>{hint}</p>
      <code class="invite">{code}</code>
      <QrCode link={link} />
      <ShareButton text="Play me at Throwdown." link={link} />
      <CopyableLink label="Invite link" link={link} />
    </>
  );
}

export const WatchLink = ({ id }: { id: string }) => (
  <CopyableLink label="Link for watchers" link={linkTo(`#/watch/${id}`)} />
);

/** A link for watchers that also carries a group's code, and so lets whoever has it join. */
export const ProjectorLink = ({ id, code }: { id: string; code: string }) => (
  <CopyableLink label="Link for a projector, with the QR code" link={linkTo(`#/watch/${id}/${code}`)} />
);

export function CopyableLink({ label, link }: { label: string; link: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () =>
    navigator.clipboard.writeText(link).then(
      () => setCopied(link),
      () => setCopied(undefined),
    );
  return (
    <div class="row">
      <label>
        {label}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {/* Plain HTTP has no clipboard. There, the link selects itself when touched. */}
      {navigator.clipboard && <Action onClick={copy}>{copied === link ? 'Copied' : 'Copy'}</Action>}
    </div>
  );
}

/** Opens the device's share sheet, if it has one. */
export function ShareButton({ text, link }: { text: string; link: string }) {
  if (!navigator.share) return null;
  // Closing the sheet rejects the promise, and is no fault.
  const share = () => navigator.share({ title: 'Throwdown', text, url: link }).catch(() => {});
  return (
    <Action primary onClick={share}>
      Share
    </Action>
  );
}

const qr = lazyPart<typeof import('./qr-picture.ts')>(qrUrl);

/** The picture has its room before the library has come, so nothing moves when it does. */
export function QrCode({ link }: { link: string }) {
  const { value: part, problem } = qr.loaded;
  const picture = useMemo(() => part?.qrPicture(link), [part, link]);
  return (
    <div class="qr">
      {picture && <img src={picture} alt="QR code of the link" />}
      {!picture && problem && <p class="quiet">The QR code will come when the server answers again.</p>}
    </div>
  );
}
