import { realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Setting, Strategy } from '../../bots/strategy.ts';
import { openingLine, readGesture } from '../lines.ts';
import { describeThrow, type modulePlayer } from '../module-player.ts';
import type { OutsidePlayer } from '../program.ts';
import type { Outside } from './furnish.ts';
import { Realm } from './realm.ts';

const MODULE_PLAYER = new URL('../module-player.js', import.meta.url).href;

/** One match of a JavaScript module, in a realm that is made for that match. */
export function sandboxedPlayer(path: string, setting: Setting, outside: Outside): OutsidePlayer {
  const url = pathToFileURL(realpathSync(path)).href;
  // The module has loaded in a process already, so a failure here means that it needs one.
  const loading = load(url, outside).catch(outside.giveUp);
  let next = openingLine(setting);
  return {
    async choose() {
      const ask = await loading;
      const answer = await new Promise<string>((resolve, reject) => {
        ask(next, resolve, (error) => reject(new Error(describeThrow(error, path, url))));
      });
      return readGesture(setting.rules, answer);
    },
    observe(_, theirs) {
      next = setting.rules.gestures[theirs];
    },
    // Promises that the bot left behind run out, or are reported as rejected, before the event loop turns.
    close: () => new Promise((resolve) => setImmediate(resolve)),
  };
}

async function load(url: string, outside: Outside) {
  const realm = new Realm(outside);
  // The rules and the random stream are made inside the realm too, so that changing them harms only the bot.
  const host = await realm.import<{ modulePlayer: typeof modulePlayer }>(MODULE_PLAYER);
  const bot = await realm.import<{ default?: Strategy }>(url);
  return realm.tools.asker(host.exports.modulePlayer(bot.exports.default));
}
