import type { NewMatch } from '../../client/index.ts';
import { BOT_MOVE_SECONDS } from '../../client/words.ts';
import { Action } from '../components/controls.tsx';
import { BotAndLength, Name, SignUpClosed } from '../components/fields.tsx';
import { useAction } from '../hooks.ts';
import { readBot, readChoices } from '../state/choices.ts';
import { enter } from '../state/on-screen.ts';
import { isShutOut } from '../state/player.ts';
import { goTo } from '../state/route.ts';
import { takesOwnRules } from '../state/server.ts';
import { PageRefusal } from '../words/problems.ts';
import { design, reading } from './draft.ts';
import { bytesOf, fileOf, MOST_BYTES } from './file.ts';
import { nameClash } from './reading.ts';

/** The draft as a match's own rules. It throws a `PageRefusal` for what the server would refuse. */
export function ownRulesOfDraft(): object {
  const { mended, obstacle = nameClash(mended.name, readChoices().names) } = reading.value;
  if (obstacle) throw new PageRefusal(obstacle);
  const file = fileOf(mended);
  const excess = bytesOf(file) - MOST_BYTES;
  if (excess <= 0) return file;
  throw new PageRefusal(
    `This game is ${excess.toLocaleString('en')} bytes over the 16 KiB that a server takes. Shorten its names or verbs to play it here.`,
  );
}

export const PlayIt = () => (
  <section class="card">
    <h2>Play it</h2>
    {!takesOwnRules && <p>This server plays only its own rule sets. You can still save your game, or share it.</p>}
    {takesOwnRules && (isShutOut.value ? <SignUpClosed /> : <Ways />)}
  </section>
);

function Ways() {
  const { run, busy } = useAction(design.value);
  const { rules: _chosenOnPlay, ...length } = readChoices().settings;
  const bot = readBot().name;
  const start = (settings: NewMatch) =>
    run(() => {
      const ownRules = ownRulesOfDraft();
      return enter((session) => session.createMatch({ ...length, ...settings, ownRules }));
    });
  const host = (pick: string) =>
    run(async () => {
      ownRulesOfDraft();
      goTo(`#/design/${pick}`);
    });
  return (
    <>
      <div class="fields">
        <BotAndLength />
        <Name />
      </div>
      <div class="pair">
        <Action primary busy={busy} onClick={() => start({ bot, moveSeconds: BOT_MOVE_SECONDS })}>
          Play the bot
        </Action>
        <Action primary busy={busy} onClick={() => start({})}>
          Invite a friend
        </Action>
        <p class="quiet">Or in a group:</p>
        <Action onClick={() => host('winner')}>Pick a winner</Action>
        <Action onClick={() => host('loser')}>Pick a loser</Action>
      </div>
    </>
  );
}
