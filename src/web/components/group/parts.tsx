import { useEffect } from 'preact/hooks';
import type { Match } from '../../../client/index.ts';
import { openMatches } from '../../state/matches.ts';
import type { Parts } from '../parts.ts';
import { GroupBoard } from './board.tsx';
import { GroupHistory } from './history.tsx';
import { GroupLobby } from './lobby.tsx';
import { Roster } from './roster.tsx';

export const GROUP_PARTS: Parts = {
  AlreadySeated: BackToGroup,
  Waiting: GroupLobby,
  Board: GroupBoard,
  History: GroupHistory,
  People: Roster,
  Call: () => <>Your move in the group.</>,
  isWatchedByRoom: true,
  hasResigned: ({ you, result }) => result?.by === 'resignation' && result.loser === you?.seat,
  // A group's rematch is reserved for nobody, so each of its players joins it by asking for it.
  mayAskForRematch: ({ rematch }) => !openMatches.value.some(({ id, you }) => id === rematch?.id && you),
};

/** Someone who opens their group's link again wants to be back in it. */
function BackToGroup({ match }: { match: Match }) {
  useEffect(() => location.replace(`#/match/${match.id}`), []);
  return null;
}
