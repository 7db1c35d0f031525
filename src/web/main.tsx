import { render } from 'preact';
import { App } from './app.tsx';
import { title } from './state/attention.ts';
import { reportEndings } from './state/endings.ts';
import { reportUnsentOpening } from './state/opening.ts';
import { keepSending } from './state/outbox.ts';
import { guardAgainstSlips } from './state/slips.ts';

function start(): void {
  guardAgainstSlips();
  keepSending();
  reportUnsentOpening();
  reportEndings();
  title.subscribe((text) => (document.title = text));
  render(<App />, document.getElementById('app') as HTMLElement);
}

// An older browser either cannot parse this script or lacks this method. Both get the sentence in index.html.
if ('toSorted' in Array.prototype) start();
