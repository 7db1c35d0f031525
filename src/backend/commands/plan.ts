// Everything that can be asked of the ledger.
import type { SocketRow } from '../../store/rows.ts';
import type { Facts, Plan } from './facts.ts';
import { type MatchCommand, planMatchCommand } from './match.ts';
import { type FindInvite, planFindInvite } from './next-game.ts';
import { type PairingCommand, planArrange, planCreate, planRematch } from './pairing.ts';
import { type PlayerCommand, planAddToken, planCleanUp, planSignIn, planSignUp, planUpdate } from './players.ts';
import { planQuick, type Quick } from './quick-match.ts';

/** Adds or deletes a row of `throwdown_sockets`. */
export interface SocketCommand {
  type: 'note-socket';
  row: SocketRow;
  isOpen: boolean;
}

export type Command = MatchCommand | PairingCommand | Quick | FindInvite | PlayerCommand | SocketCommand;

/** What a command comes to. It throws a `Refusal` if that is nothing at all. */
export function plan(command: Command, facts: Facts): Plan {
  switch (command.type) {
    case 'create':
      return planCreate(command, facts);
    case 'arrange':
      return planArrange(command, facts);
    case 'quick':
      return planQuick(command, facts);
    case 'rematch':
      return planRematch(command, facts);
    case 'find-invite':
      return planFindInvite(command, facts);

    case 'sign-up':
      return planSignUp(command);
    case 'sign-in':
      return planSignIn(command, facts);
    case 'update':
      return planUpdate(command, facts);
    case 'add-token':
      return planAddToken(command, facts);
    case 'clean-up':
      return planCleanUp(command, facts);

    case 'note-socket':
      return { decisions: [], writes: [{ kind: command.isOpen ? 'putSocket' : 'dropSocket', row: command.row }] };

    default:
      // All the others are actions on one match, which `match/decide.ts` lists.
      return planMatchCommand(command, facts);
  }
}
