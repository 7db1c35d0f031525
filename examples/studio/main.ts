// The bot in a terminal. Each line is a chat message: "amber duel blue", "amber rock", "amber cup amber blue coral",
// "coffee amber blue coral", "amber top" or "amber coins". With two duels, "amber rock blue" says which.
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { Admin } from 'throwdown/client';
import { ChatBot } from './bot.js';

const admin = new Admin(process.argv[2] ?? 'http://127.0.0.1:3000', process.env.RPS_ADMIN_KEY);
const bot = new ChatBot(admin, 'terminal', console.log, 'coins.db');
const report = (error: Error) => console.log(error.message);

async function coffee(people: string[]): Promise<void> {
  if (people.length < 2) return console.log('Try: coffee amber blue coral');
  const match = await bot.coffee(randomUUID(), people);
  // The moves come as later messages, so this one must not wait for the end.
  bot.followCoffee(match).catch(report);
}

async function hear([person, word, ...others]: string[]): Promise<void> {
  // It makes no difference who calls for coffee, so the speaker may be left out.
  if (word === 'coffee') await coffee(others);
  else if (person === 'coffee') await coffee(word ? [word, ...others] : []);
  else if (!word || (word === 'duel' && others.length !== 1)) console.log('Try: amber duel blue');
  else if (word === 'duel') await bot.duel(randomUUID(), person, others[0]);
  else if (word === 'top') await bot.showLeaders();
  else if (word === 'coins') console.log(`${person} has ${bot.coins(person)} coins.`);
  else if (word === 'cup')
    bot.knockout(randomUUID(), others).then((winner) => console.log(`The cup goes to ${winner ?? 'nobody'}.`), report);
  else if (!(await bot.play(person, word, others[0]))) console.log(`${person} has no move to make.`);
}

(async () => {
  for (;;) await bot.collect().catch((error) => setTimeout(1000, report(error)));
})();
for await (const line of createInterface({ input: process.stdin })) await hear(line.trim().split(/\s+/)).catch(report);
process.exit(0);
