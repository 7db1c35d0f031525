import { type Person, shownName } from '../../client/names.ts';
import { bots } from '../state/choices.ts';

/** Every name of a player or a bot goes through this on its way to the screen. */
export function nameOfPerson(person: Person): string {
  const botNames = bots.loaded.value?.map(({ name }) => name);
  return shownName(person, botNames);
}
