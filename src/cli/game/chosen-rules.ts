// What `--rules` means on a server: a rule set that is on offer there, or a file that is sent as the player's own.
import { type Client, hasCode, type Match } from '../../client/index.ts';
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import { InputError, keyOf, printable, quote, tidy } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { servedRules } from '../../core/served.ts';
import { isPath, loadRules } from '../files.ts';
import type { OnlineOptions } from './online-options.ts';

/** At most one is given. With neither, the player has left the choice open. */
export interface ChosenRules {
  name?: string;
  own?: Rules;
}

export async function chooseRules(client: Client, { rules: typed, quick }: OnlineOptions): Promise<ChosenRules> {
  if (typed === undefined || !isPath(typed)) return { name: typed };
  const offered = (await client.listRules({ limit: 1000 })).items.map(({ name }) => name);
  // A rule set's name may have a dot in it, or happen to be that of a file here.
  if (offered.includes(tidy(typed))) return { name: typed };

  const file = await loadRules(typed);
  const name = offered.find((other) => keyOf(other) === keyOf(file.name));
  if (name !== undefined) {
    if (!isSameGame(file, servedRules(await client.rules(name)))) warnOfOtherGame(name, typed);
    return { name };
  }
  if (quick) {
    throw new InputError(
      'A quick match needs a rule set that the server offers. Play this file with --invite, --pick or --bot.',
    );
  }
  const { length } = file.gestures;
  if (length > MAX_OWN_GESTURES) {
    const limit = `A rule set of your own has at most ${MAX_OWN_GESTURES} gestures on a server, and this has ${length}.`;
    throw new InputError(`${limit} Play it without --server, or have it published with rps publish.`);
  }
  return { own: file };
}

function warnOfOtherGame(name: string, path: string): void {
  const warning = `The server's rule set ${quote(name)} is not the game in ${path}, and you will play the server's.`;
  console.error(printable(`${warning} To play yours, give it another name.`));
}

/** A name does not settle it: a player's own rule set may have been edited, or share a name with a published one. */
export async function isPlayedUnder(client: Client, match: Match, { name, own }: ChosenRules): Promise<boolean> {
  if (!own) return name === undefined || (!match.ownRules && match.rules === tidy(name));
  return match.ownRules && match.rules === own.name && isSameGame(own, servedRules(await client.matchRules(match.id)));
}

/** Whether the gestures and who beats whom are the same, in whatever order and words. */
function isSameGame(one: Rules, other: Rules): boolean {
  const outline = ({ gestures, wins }: Rules) =>
    [...gestures, ...wins.map(({ winner, loser }) => `${winner}\t${loser}`)].sort().join('\n');
  return outline(one) === outline(other);
}

export function explainOwnRefusal(error: unknown): never {
  if (hasCode(error, 'too-large')) {
    throw new InputError(
      'The rule set is over 16 KiB as JSON, which a server will not take. Shorten its names or verbs.',
    );
  }
  if (hasCode(error, 'forbidden')) {
    throw new Error('This server plays only the rule sets that it offers. To play your own, leave out --server.');
  }
  throw error;
}
