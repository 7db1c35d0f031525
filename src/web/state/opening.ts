// A tap on the opening screen both makes a match against a bot and plays in it.
import { signal } from '@preact/signals';
import type { NewMatch, Session } from '../../client/index.ts';
import { BOT_MOVE_SECONDS } from '../../client/words.ts';
import { tell } from './news.ts';
import { enter } from './on-screen.ts';
import { send } from './outbox.ts';
import { Stored } from './storage.ts';

/** How long a page may take to go, once it has begun to. */
const UNLOAD_MS = 600;

/** The gestures that have been tapped while their match is still being made. */
export const openingTaps = signal<string[]>([]);

/** The first of those is also stored, so that the next visit can say if it was cut off. */
const unsentOpening = new Stored<string | null>('opening', null);

export async function openWith(gesture: string, settings: NewMatch): Promise<void> {
  openingTaps.value = [gesture];
  unsentOpening.value = gesture;
  try {
    const create = (session: Session) => session.createMatch({ ...settings, moveSeconds: BOT_MOVE_SECONDS });
    const match = await enter(create, { keepsTapping: true });
    for (const tapped of openingTaps.value) send(match, tapped);
    unsentOpening.value = null;
  } catch (error) {
    // A reload fails the request too, a moment before the page goes, and then nobody has seen the failure.
    setTimeout(forgetFailedOpening, UNLOAD_MS);
    throw error;
  } finally {
    openingTaps.value = [];
  }
}

function forgetFailedOpening(): void {
  if (openingTaps.value.length === 0) unsentOpening.value = null;
}

export function tapAgain(gesture: string): void {
  openingTaps.value = [...openingTaps.value, gesture];
}

export function reportUnsentOpening(): void {
  if (!unsentOpening.value) return;
  tell(`Your opening move, ${unsentOpening.value}, was not sent.`);
  unsentOpening.value = null;
}
