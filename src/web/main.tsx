import { render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { attend } from './attend.ts';
import { resumeSending } from './outbox.ts';
import { Notices, titleNews } from './parts/notices.tsx';
import { session } from './player.ts';
import { useRedraws } from './redraw.ts';
import { guardAgainstSlips, pause } from './slips.ts';
import { Home } from './views/home.tsx';
import { Join } from './views/join.tsx';
import { Leaderboard } from './views/leaderboard.tsx';
import { MatchView } from './views/match.tsx';
import { Me } from './views/me.tsx';
import { RulesView } from './views/rules.tsx';

const TABS = { '': 'Play', rules: 'Rules', leaderboard: 'Leaderboard', me: 'You' };

/** The route is in the fragment, which keeps invite codes out of proxies' logs and works under any prefix. */
function route(): { view: string; argument?: string } {
  const [, view = '', argument] = location.hash.split('/');
  try {
    return { view, argument: argument ? decodeURIComponent(argument) : undefined };
  } catch {
    return { view, argument };
  }
}

function View({ view, argument }: ReturnType<typeof route>) {
  if (view === 'match' && argument) return <MatchView key={argument} id={argument} />;
  if (view === 'join' && argument) return <Join key={argument} code={argument} />;
  if (view === 'rules') return <RulesView name={argument} />;
  if (view === 'leaderboard') return <Leaderboard name={argument} />;
  return view === 'me' ? <Me /> : <Home />;
}

function App() {
  useRedraws();
  const current = route();
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    addEventListener('hashchange', () => {
      pause();
      // What had the focus is about to go, so the keyboard starts again from the new view.
      if (!(document.activeElement instanceof HTMLSelectElement)) main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    });
  }, []);
  useLayoutEffect(() => session && attend(session), [session]);
  useLayoutEffect(() => {
    document.title = [titleNews(), 'Throwdown'].filter(Boolean).join(' · ');
  });
  return (
    <>
      <header>
        <a class="brand" href="#/">
          Throwdown
        </a>
        <nav>
          {Object.entries(TABS).map(([view, label]) => (
            <a key={view} href={`#/${view}`} aria-current={view === current.view ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <Notices />
      <main ref={main} tabIndex={-1}>
        <View {...current} />
      </main>
    </>
  );
}

guardAgainstSlips();
resumeSending();
render(<App />, document.body.appendChild(document.createElement('div')));
