import { useEffect } from 'preact/hooks';
import type { Match } from '../../../client/index.ts';
import type { Parts } from '../parts.ts';
import { AnotherGo } from './another-go.tsx';
import { GroupBoard } from './board.tsx';
import { GroupHistory } from './history.tsx';
import { GuestLobby } from './lobby.tsx';
import { Roster } from './roster.tsx';

export const GROUP_PARTS: Parts = {
  AlreadySeated: BackToGroup,
  Waiting: GuestLobby,
  Board: GroupBoard,
  History: GroupHistory,
  People: Roster,
  Call: () => <>Your move in the group.</>,
  Next: AnotherGo,
  hasResigned: ({ you, result }) => result?.by === 'resignation' && result.loser === you?.seat,
};

/** Someone who opens their group's link again wants to be back in it. */
function BackToGroup({ match }: { match: Match }) {
  useEffect(() => location.replace(`#/match/${match.id}`), []);
  return null;
}
