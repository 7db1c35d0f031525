import { Admin } from '../../client/index.ts';
import { InputError, printable } from '../../core/names.ts';
import { loadRules } from '../files.ts';
import { print } from '../output.ts';
import { rethrowRefusal, serverUrl } from '../server.ts';

export default async function publish(file: string | undefined, options: { server: string; remove?: string }) {
  const { server, remove } = options;
  if (file !== undefined && remove !== undefined) throw new InputError('Give a rule file or --remove NAME, not both.');
  const admin = new Admin(serverUrl(server), adminKey());
  if (remove !== undefined) {
    await admin.removeRules(remove).catch(rethrowRefusal);
    return print(`Removed ${printable(remove)}. Matches that have it go on, and its leaderboards can still be read.\n`);
  }
  if (file === undefined) throw new InputError('Give a rule file to publish, or --remove NAME.');
  const rules = await loadRules(file);
  await admin.publishRules(rules.name, rules).catch(rethrowRefusal);
  return print(`Published ${rules.name}, with ${rules.gestures.length} gestures.\n`);
}

function adminKey(): string {
  const key = process.env.RPS_ADMIN_KEY?.trim();
  // A header cannot carry anything else, and the error that says so would show the key.
  if (key && /^[!-~]+$/.test(key)) return key;
  throw new InputError("Set RPS_ADMIN_KEY to the server's admin key.");
}
