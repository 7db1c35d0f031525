import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { afterAll, onTestFinished } from 'vitest';
import { csharp } from './programs.ts';

/**
 * Gives a file's tests a function that starts a game, as Puppet.cs plays it. The games take turns in one process,
 * because Mono spends far longer compiling its libraries than a test spends using them.
 */
export function puppets() {
  let mono = null;
  const listeners = [];

  function startMono(exe) {
    mono = execa('mono', [exe, 'puppets'], { reject: false, stderr: 'inherit' });
    createInterface({ input: mono.stdout }).on('line', (line) => {
      const [game, ...words] = line.split(' ');
      listeners[game](words);
    });
  }

  afterAll(async () => {
    mono?.kill('SIGKILL');
    await mono;
  });

  /**
   * `login` is a token, or a function that stands for the game's `getToken`.
   * `ask` gives a command's outcome or error code, and `events` lists what each event has been raised with.
   */
  return async function puppet(url, login) {
    if (!mono) startMono(await csharp());
    const game = listeners.length;
    const tell = (line) => mono.stdin.write(`${game} ${line}\n`);
    const { ask, events, hear } = conversation(tell, login);
    listeners.push(hear);
    tell(typeof login === 'string' ? `new ${url} ${login}` : `new ${url}`);
    onTestFinished(async () => void (await Promise.race([ask('quit'), mono])));
    return { ask, events };
  };
}

/** Pairs one game's answers with the commands that it was told, and collects its events. */
function conversation(tell, login) {
  const events = { challenged: [], started: [], finished: [], removed: [], online: [], failed: [], login: [] };
  const answers = [];

  function ask(command) {
    return new Promise((resolve) => {
      tell(`${answers.length} ${command}`);
      answers.push(resolve);
    });
  }

  async function logIn() {
    try {
      ask(`giveToken ${await login()}`);
    } catch {
      ask('failLogin');
    }
  }

  function hear([kind, first, ...rest]) {
    if (kind === 'answer') answers[first](rest.join(' '));
    else events[kind].push(first);
    if (kind === 'login') logIn();
  }

  return { ask, events, hear };
}
