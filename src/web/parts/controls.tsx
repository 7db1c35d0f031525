import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { isPaused } from '../slips.ts';

interface ActionProps {
  children: ComponentChildren;
  /** With neither this nor `onClick`, it submits its form. */
  href?: string;
  onClick?(): void;
  primary?: boolean;
  busy?: boolean;
}

/** A button, or a link that looks like one. */
export function Action({ href, primary, busy, ...rest }: ActionProps) {
  const shared = { class: primary ? 'button primary' : 'button', 'aria-disabled': busy || isPaused(), ...rest };
  if (href) return <a href={href} {...shared} />;
  return <button type={rest.onClick ? 'button' : 'submit'} aria-busy={busy} {...shared} />;
}

interface ConfirmProps {
  labels: [ask: string, no: string, yes: string];
  warning: string;
  onConfirm(): void;
  /** When this changes, the question is withdrawn. */
  scope?: number;
  busy?: boolean;
  /** Stands beside the button until it is pressed. */
  children?: ComponentChildren;
}

/** The way back takes the very place of the button that asked, so no second click can confirm. */
export function Confirm({ labels: [ask, no, yes], warning, onConfirm, scope = 0, busy, children }: ConfirmProps) {
  const [askedIn, setAskedIn] = useState<number>();
  const isAsking = askedIn === scope;
  return (
    <div class="pair">
      <Action onClick={() => setAskedIn(isAsking ? undefined : scope)} busy={busy}>
        {isAsking ? no : ask}
      </Action>
      {isAsking ? (
        <Action key="yes" primary onClick={onConfirm} busy={busy}>
          {yes}
        </Action>
      ) : (
        children
      )}
      {isAsking && <p role="alert">{warning}</p>}
    </div>
  );
}

export const More = ({ onClick }: { onClick?: () => void }) =>
  onClick ? <Action onClick={onClick}>Show more</Action> : null;

export const Problem = ({ text }: { text?: string | false }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
