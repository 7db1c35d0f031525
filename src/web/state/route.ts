// The address is in the fragment, which is never sent. That keeps invite codes and tokens out of every server's logs.
import { signal } from '@preact/signals';
import { codeInShortAddress } from '../words/invite-code.ts';
import { isForWatching, needsReload } from './watching.ts';

export interface Route {
  screen: string;
  argument?: string;
  /** The invite code that a link for a projector carries. */
  code?: string;
  /** Set when the player has tapped their way into a match against a bot, and may tap on without a break. */
  keepsTapping?: boolean;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function takeAddress(): Route {
  // Chat programs and mailers add their own parameters to the end of a link.
  const [path] = location.hash.split('?');
  const typedCode = codeInShortAddress(decode(path));
  if (typedCode) return { screen: 'join', argument: typedCode };
  const [, screen = '', argument, code] = path.split('/');
  // A private link's token is kept in memory alone, so that it cannot be seen, bookmarked or gone back to.
  if (screen === 'player') history.replaceState(null, '', '#/player');
  return { screen, argument: argument ? decode(argument) : undefined, code: code?.match(/^[0-9A-Z]{8}$/)?.[0] };
}

export const route = signal(takeAddress());

/** This is for when the control that has the focus goes, and nothing in particular takes its place. */
export const focusScreen = (): void => document.querySelector('main')?.focus({ preventScroll: true });

/** A watcher who goes on to another match stays a watcher. */
export const addressOf = (id: string): string => `#/${isForWatching ? 'watch' : 'match'}/${id}`;

function arrive(keepsTapping: boolean): void {
  if (needsReload()) {
    location.reload();
    return;
  }
  // A match's screen may be shorter than the opening screen, which would pull the page back from where it was scrolled to.
  document.body.style.minHeight = keepsTapping ? `calc(100dvh + ${scrollY}px)` : '';
  if (!keepsTapping) {
    // What had the focus is about to go, so the keyboard starts again from the new screen.
    const isChoosing = document.activeElement instanceof HTMLSelectElement;
    if (!isChoosing) focusScreen();
    scrollTo(0, 0);
  }
  route.value = { ...takeAddress(), keepsTapping };
}

addEventListener('hashchange', () => arrive(false));

export function goTo(address: string, { keepsTapping = false } = {}): void {
  if (address === location.hash) return;
  history.pushState(null, '', address);
  arrive(keepsTapping);
}
