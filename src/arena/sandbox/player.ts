import { realpathSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Setting, Strategy } from '../../bots/strategy.ts';
import { openingLine } from '../lines.ts';
import type * as ModulePlayer from '../module-player.ts';
import type { OutsidePlayer } from '../program.ts';
import { watchBuiltIns } from './built-ins.ts';
import type { Outside } from './furnish.ts';
import { Realm } from './realm.ts';
import { hasChangedSince } from './sources.ts';

const MODULE_PLAYER = new URL('../module-player.js', import.meta.url).href;

/** A module's path, and a time since which it is known to have loaded in a process. */
interface CheckedModule {
  path: string;
  checkedAt: number;
}

/** One match of a JavaScript module, in a realm that is made for that match. */
export function sandboxedPlayer(module: CheckedModule, setting: Setting, outside: Outside): OutsidePlayer {
  const { gestures } = setting.rules;
  let next = openingLine(setting);
  // The module has loaded in a process already, so a failure here means that it needs one.
  const loading = load(module, JSON.parse(next).seed, outside).catch(outside.giveUp);
  return {
    async choose() {
      const { desk } = await loading;
      desk.ask(next);
      // A process waits for its next line. Meanwhile its promises run out, and any that is left rejected ends it.
      await setImmediate();
      const gesture = gestures.indexOf(desk.answer as string);
      if (gesture < 0) throw new Error('it gave no gesture');
      return gesture;
    },
    observe(_, theirs) {
      next = gestures[theirs];
    },
    async close() {
      (await loading).requireIntact();
    },
  };
}

async function load({ path, checkedAt }: CheckedModule, seed: number, outside: Outside) {
  const realm = new Realm(outside);
  const { tools } = realm;
  // The rules and the random streams are made inside the realm too, so that changing them harms only the bot.
  const host = await realm.import<typeof ModulePlayer>(MODULE_PLAYER);
  host.seedMathRandom(seed);

  const areBuiltInsIntact = watchBuiltIns(tools.global, tools.unnamed);
  const requireIntact = () => {
    if (tools.isSpoiled() || !areBuiltInsIntact()) outside.giveUp();
  };
  // A process would read the file as it is now, and not as it was kept.
  realm.onSource = (source) => {
    if (hasChangedSince(source, checkedAt)) outside.giveUp();
  };

  const exports = await realm.import<{ default?: Strategy }>(pathToFileURL(realpathSync.native(path)).href);
  await setImmediate();
  requireIntact();
  return { desk: tools.desk(host.modulePlayer(exports.default)), requireIntact };
}
