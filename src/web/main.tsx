import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './app.tsx';
import { finishReplacingLink, forgetPlayersWhoGo } from './state/account.ts';
import { title } from './state/attention.ts';
import { bots } from './state/choices.ts';
import { callOffCrossedChallenges } from './state/crossed-challenges.ts';
import { reportEndings } from './state/endings.ts';
import { refreshOnReturn } from './state/known.ts';
import { reportUnsentOpening } from './state/opening.ts';
import { keepSending } from './state/outbox.ts';
import { followProfile } from './state/profile.ts';
import { reportSignOut } from './state/session.ts';
import { guardTaps } from './taps/guard.ts';

function start(): void {
  refreshOnReturn();
  followProfile();
  forgetPlayersWhoGo();
  finishReplacingLink();
  keepSending();
  callOffCrossedChallenges();
  reportSignOut();
  reportUnsentOpening();
  reportEndings();
  // Any notice may have to tell a person's name from a bot's, so the bots are known on every screen.
  effect(() => void bots.loaded);
  title.subscribe((text) => (document.title = text));

  const root = document.getElementById('app') as HTMLElement;
  render(<App />, root);
  guardTaps(root);
}

// An older browser either cannot parse this script or lacks this method. Both get the sentence in index.html.
if ('toSorted' in Array.prototype) start();
