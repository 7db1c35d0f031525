import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface ActionProps {
  children: ComponentChildren;
  /** With neither this nor `onClick`, it submits its form. */
  href?: string;
  onClick?(): void;
  primary?: boolean;
  busy?: boolean;
  disabled?: boolean;
  /** A name by which it stays the same control, though it is drawn anew or turns from a button into a link. */
  control?: string;
  'aria-label'?: string;
}

/** A button, or a link that looks like one. */
export function Action({ href, primary, busy, disabled, control, ...others }: ActionProps) {
  const shared = {
    class: primary ? 'button primary' : 'button',
    'data-disabled': busy || disabled,
    'data-control': control,
    ...others,
  };
  if (href) return <a href={href} {...shared} />;
  return <button type={others.onClick ? 'button' : 'submit'} aria-busy={busy} {...shared} />;
}

export const bringIntoView = (element: Element | null): void => element?.scrollIntoView({ block: 'nearest' });

interface ConfirmProps {
  labels: [ask: string, no: string, yes: string];
  /** What a screen reader calls the button that asks, if there are many alike. */
  askLabel?: string;
  warning: ComponentChildren;
  onConfirm(): void;
  /** When this changes, the question is withdrawn. */
  scope?: number;
  busy?: boolean;
  /** This stands beside the button until it is pressed. */
  children?: ComponentChildren;
}

/** The way back takes the very place of the button that asked, so no second click can confirm. */
export function Confirm({ labels, askLabel, warning, onConfirm, scope = 0, busy, children }: ConfirmProps) {
  const [ask, no, yes] = labels;
  const [askedIn, setAskedIn] = useState<number>();
  const isAsking = askedIn === scope;
  return (
    <div class="pair">
      <Action
        onClick={() => setAskedIn(isAsking ? undefined : scope)}
        busy={busy}
        aria-label={isAsking ? undefined : askLabel}
      >
        {isAsking ? no : ask}
      </Action>
      {isAsking ? (
        <Action key="yes" primary onClick={onConfirm} busy={busy}>
          {yes}
        </Action>
      ) : (
        children
      )}
      {isAsking && (
        <p role="alert" ref={bringIntoView}>
          {warning}
        </p>
      )}
    </div>
  );
}

export const More = ({ onClick, busy }: { onClick?(): void; busy?: boolean }) =>
  onClick ? (
    <Action onClick={onClick} busy={busy}>
      Show more
    </Action>
  ) : null;

/** Why a screen, or a part of one, has nothing to show. The refusal of an action is a notice instead. */
export const Problem = ({ text }: { text?: string | false }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;

/** How something has turned out. It takes the focus, because the controls that had it have gone. */
export function Outcome({ children, className }: { children: ComponentChildren; className?: string }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => paragraph.current?.focus(), []);
  return (
    <p ref={paragraph} class={className} role="status" tabIndex={-1}>
      {children}
    </p>
  );
}

/** A form that runs `onSubmit` in place of being sent. */
export function Form({
  onSubmit,
  className,
  children,
}: {
  onSubmit(): void;
  className: string;
  children: ComponentChildren;
}) {
  function submit(event: Event) {
    event.preventDefault();
    // A phone's keyboard would lie over a refusal.
    if (matchMedia('(pointer: coarse)').matches) document.querySelector<HTMLElement>('input:focus')?.blur();
    onSubmit();
  }
  return (
    <form class={className} onSubmit={submit}>
      {children}
    </form>
  );
}
