import { checkSeat, type Seat } from './seats.ts';
import { badArgument, isObject } from './values.ts';

export type Action =
  | { type: 'move'; seat: Seat; round: number; gesture: string }
  | { type: 'resign'; seat: Seat }
  | { type: 'remove'; seat: Seat }
  | { type: 'timeout' };

/**
 * Throws an `InputError` unless the action has every part that its type needs. The compiler cannot promise that of
 * one that came from JavaScript or from parsed JSON. Whether the action is allowed now is for `act` to say.
 */
export function checkAction(action: Action, seats: number): void {
  if (!isObject(action)) throw badArgument('The action', 'an object with a type', action);
  const { type } = action;
  switch (type) {
    case 'move':
      checkSeat(action.seat, seats);
      if (!Number.isInteger(action.round)) throw badArgument("A move's round", 'a whole number', action.round);
      if (typeof action.gesture !== 'string') throw badArgument("A move's gesture", 'a string', action.gesture);
      return;
    case 'resign':
    case 'remove':
      checkSeat(action.seat, seats);
      return;
    case 'timeout':
      return;
    default:
      throw badArgument("The action's type", '"move", "resign", "remove" or "timeout"', type satisfies never);
  }
}
