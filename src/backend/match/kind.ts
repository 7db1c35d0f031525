// How a match of two and a group differ, side by side. What a group's players can do besides is in `group.ts`.
import type { FormatFields } from '../../core/format.ts';
import type { MatchRecord } from './record.ts';

export interface Kind {
  /** The time for a move, unless the request says otherwise. */
  moveSeconds: number;
  /** Whether its result is part of its players' records, ratings and statistics. */
  isCounted: boolean;
  /** Whether anyone with the code may come and go until the start. If not, it waits for one opponent, in an open seat. */
  hasLobby: boolean;
  /** Whether there is no match without its owner. Their absence then withdraws a rematch offer, and excuses round 1. */
  needsOwner: boolean;
  /** Whether one player's silence holds up the other, who should then soon be told. */
  watchesForSilence: boolean;
  /** What a newcomer is told after the start. */
  whenFull: string;
}

const PAIR: Kind = {
  moveSeconds: 300,
  isCounted: true,
  hasLobby: false,
  needsOwner: true,
  watchesForSilence: true,
  whenFull: 'Someone else has taken that seat.',
};

const GROUP: Kind = {
  moveSeconds: 60,
  isCounted: false,
  hasLobby: true,
  needsOwner: false,
  watchesForSilence: false,
  whenFull: 'The group has already started.',
};

export const kindOfFormat = ({ pick }: FormatFields): Kind => (pick ? GROUP : PAIR);

export const kindOf = ({ state }: MatchRecord): Kind => kindOfFormat(state.format);
