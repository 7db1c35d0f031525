import { Boundary } from './components/boundary.tsx';
import { Action, Outcome } from './components/controls.tsx';
import { Connection, Notices } from './notices/notices.tsx';
import { DesignScreen } from './screens/design.tsx';
import { HomeScreen } from './screens/home.tsx';
import { HostScreen } from './screens/host.tsx';
import { JoinScreen } from './screens/join.tsx';
import { LeaderboardScreen } from './screens/leaderboard.tsx';
import { MatchScreen } from './screens/match.tsx';
import { MeScreen } from './screens/me.tsx';
import { PrivateLinkScreen } from './screens/private-link.tsx';
import { RulesScreen } from './screens/rules.tsx';
import { WatchScreen } from './screens/watch.tsx';
import { route } from './state/route.ts';
import { findInviteCode } from './words/invite-code.ts';

const TABS = { '': 'Play', rules: 'Rules', leaderboard: 'Leaderboard', me: 'You' };

export const App = () => (
  <>
    <Header />
    <Connection />
    <Boundary scope={route.value} fallback={() => null}>
      <Notices />
    </Boundary>
    <main tabIndex={-1}>
      <Boundary scope={route.value} fallback={(tryAgain) => <Broken tryAgain={tryAgain} />}>
        <Screen />
      </Boundary>
    </main>
  </>
);

const Header = () => (
  <header>
    <a class="brand" href="#/">
      Throwdown
    </a>
    <nav>
      {Object.entries(TABS).map(([screen, label]) => (
        <a key={screen} href={`#/${screen}`} aria-current={screen === route.value.screen ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  </header>
);

function Screen() {
  const { screen, argument, code } = route.value;
  if (screen === 'watch' && argument) return <WatchScreen key={argument} id={argument} code={code} />;
  if (screen === 'host') return <HostScreen pick={argument === 'loser' ? 'loser' : 'winner'} />;
  if (screen === 'match' && argument) return <MatchScreen key={argument} id={argument} />;
  if (screen === 'join' && argument) return <JoinScreen key={argument} code={findInviteCode(argument)} />;
  if (screen === 'player') return <PrivateLinkScreen key={argument} token={argument} />;
  if (screen === 'rules') return <RulesScreen name={argument} />;
  if (screen === 'design') return <DesignScreen argument={argument} />;
  if (screen === 'leaderboard') return <LeaderboardScreen name={argument} />;
  if (screen === 'me') return <MeScreen />;
  return <HomeScreen />;
}

const Broken = ({ tryAgain }: { tryAgain(): void }) => (
  <section class="card narrow">
    <h1>This screen could not be shown</h1>
    <Outcome>Something went wrong in drawing it. Your player and your matches are not affected.</Outcome>
    <div class="pair">
      <Action primary onClick={tryAgain}>
        Try again
      </Action>
      {route.value.screen ? (
        <Action href="#/">Back to Play</Action>
      ) : (
        <Action onClick={() => location.reload()}>Reload the page</Action>
      )}
    </div>
  </section>
);
