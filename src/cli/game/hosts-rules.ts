// Someone who is invited to a game that its host has made up sees it before they take a seat.
import { createInterface } from 'node:readline';
import type { Client, Match } from '../../client/index.ts';
import { servedRules } from '../../core/served.ts';
import { describeRules } from '../rules-table.ts';
import { fitted } from '../width.ts';
import { isYes } from './question.ts';

/** A pipe is shown the rules and not asked, since its lines are moves. */
export async function agreesToHostsRules(client: Client, { id, ownRules, status, you }: Match): Promise<boolean> {
  if (!ownRules || you || status !== 'waiting') return true;
  const rules = servedRules(await client.matchRules(id));
  console.log(fitted(`These are the host's own rules, and not a rule set of this server.\n\n${describeRules(rules)}`));
  if (!process.stdin.isTTY || !process.stdout.isTTY) return true;
  return isYes((await ask('Type yes to join, or no to leave it: ')).trim());
}

/** Ctrl-C and Ctrl-D give an empty answer. */
function ask(question: string): Promise<string> {
  const editor = createInterface({ input: process.stdin, output: process.stdout, historySize: 0 });
  return new Promise<string>((resolve) => {
    editor.on('close', () => resolve(''));
    editor.question(question, resolve);
  }).finally(() => editor.close());
}
