import { useMemo, useRef, useState } from 'preact/hooks';
import { lazyPart } from '../state/lazy.ts';
import { serverUrl } from '../state/server.ts';
import { Action, Problem } from './controls.tsx';
import qrUrl from './qr-picture.ts?part';
import { Unreachable } from './unreachable.tsx';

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

/** Says whether the field's text was copied. If it was not, it is left selected. */
async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`, but the older command still copies a selection.
    const focused = document.activeElement;
    field.focus();
    field.setSelectionRange(0, field.value.length);
    const isCopied = document.execCommand('copy');
    if (isCopied && focused instanceof HTMLElement) focused.focus();
    return isCopied;
  }
}

export function CopyableLink({ label, link, carries }: { label: string; link: string; carries?: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [attempt, setAttempt] = useState<{ link: string; isCopied: boolean }>();
  const outcome = attempt?.link === link ? attempt : undefined;
  async function copy() {
    if (field.current) setAttempt({ link, isCopied: await copyFrom(field.current) });
  }
  return (
    <>
      <Unreachable carries={carries} />
      <div class="row">
        <label>
          {label}
          <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <Action onClick={copy}>{outcome?.isCopied ? 'Copied' : 'Copy'}</Action>
      </div>
      {outcome && !outcome.isCopied && (
        <Problem text="This browser would not copy. The link is selected for you to copy." />
      )}
    </>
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
    <>
      <Unreachable />
      <div class="qr">
        {picture && <img src={picture} alt="QR code of the link" />}
        {!picture && problem && <p class="quiet">The QR code will come when the server answers again.</p>}
      </div>
    </>
  );
}
