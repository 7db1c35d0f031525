// Works out what a refused command line probably meant. It runs only after a refusal, so it cannot change a good one.
import { parseArgs } from 'node:util';
import { ROSTER } from '../bots/roster.ts';
import { BUILT_IN, builtIn, knownAs } from '../core/built-in.ts';
import { nearest, tidy } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { isFile, isPath, loadRules } from './files.ts';
import { matching } from './game/entry.ts';
import { optionNames, optionWithoutValue, respellOptions } from './misspelt-options.ts';
import { program } from './program.ts';

interface Line {
  command: string;
  words: string[];
  options: Record<string, string | boolean | (string | boolean)[] | undefined>;
}

const BOTS = ROSTER.map(({ name }) => name);
/** The options that name a bot, for each command that plays by a rule set. */
const SEATS: Record<string, string[]> = { play: ['bot'], simulate: ['p1', 'p2'], tournament: [], judge: [] };

/** The mended command, ready to paste, or undefined if there is nothing to suggest. */
export async function probablyMeant(args: string[]): Promise<string | undefined> {
  const typed = parse(args);
  const startsGame = knownAs(typed.command) || BOTS.includes(typed.command);
  const command = commandNamed(typed.command) ?? (startsGame ? commandNamed('play') : undefined);
  if (!command) return undefined;
  const respelt = respellOptions(args, command);
  // Only the person can say what a missing value should be.
  if (optionWithoutValue(respelt, command)) return undefined;
  const line = parse(respelt);
  if (line.command !== command.name()) {
    line.words.unshift(line.command);
    line.command = 'play';
  }
  if (line.command === 'rules' || line.command === 'analyze') {
    const { rules, ...options } = line.options;
    const name = [rules ?? [], line.words].flat().join(' ');
    if (name && (line.words.length < 2 || knownAs(name))) Object.assign(line, { words: [ruleSet(name)], options });
  } else if (line.command in SEATS) {
    placeWords(line);
    await mendGestures(line);
    // A command that would be refused in the same way is no help.
    if (!takesItsWords(line)) return undefined;
  }
  const known = [...optionNames(command), 'help'];
  if (Object.keys(line.options).some((name) => !known.includes(name))) return undefined;
  return spell(line) === spell(typed) ? undefined : spell(line);
}

const commandNamed = (name: string) => program.commands.find((command) => command.name() === name);

function takesItsWords({ command, words }: Line): boolean {
  if (command === 'judge') return words.length >= 2;
  return command === 'tournament' || words.length === 0;
}

function parse(args: string[]): Line {
  const valued = program.commands.flatMap(({ options }) => options).filter(({ required }) => required);
  const options = Object.fromEntries(valued.map((option) => [option.name(), { type: 'string' as const }]));
  // Only `serve` takes an option more than once, and each of its rule files must be kept.
  const repeatable = args[0] === 'serve' ? { rules: { type: 'string' as const, multiple: true } } : undefined;
  const { positionals, values } = parseArgs({ args, options: { ...options, ...repeatable }, strict: false });
  return { command: positionals[0] ?? '', words: positionals.slice(1), options: values };
}

function spell({ command, words, options }: Line): string {
  const flags = Object.entries(options).flatMap(([name, given]) =>
    [given].flat().flatMap((value) => (value === true ? [`--${name}`] : [`--${name}`, value])),
  );
  const quoted = (word: string) => (/^[\p{L}\p{N}_.,:/@-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return ['rps', command, ...words, ...flags].map(String).map(quoted).join(' ');
}

const ruleSet = (name: string) => (isPath(name) ? name : (knownAs(name) ?? name));
const isBot = (word: string) => BOTS.includes(tidy(word)) || /^(always|exec):|^[\w-]+=|\.[cm]?[jt]s$/i.test(word);
const having = (gestures: string[]) =>
  BUILT_IN.find((name) => gestures.every((gesture) => builtIn(name).find(gesture) !== undefined));
/** `rps judge` also takes the start of a name. */
const judges = (rules: Rules, word: string) => matching(rules, word).length === 1;
const judging = (words: string[]) =>
  having(words) ?? BUILT_IN.find((name) => words.every((word) => judges(builtIn(name), word)));

/** Moves each word that the command has no place for to the option that it looks like a value of. */
function placeWords(line: Line): void {
  const { command, options } = line;
  let words = line.words.filter((word) => !/^(vs?\.?|versus|against)$/i.test(word));
  // Words that are all gestures of one rule set are a group's round, even if the last of them spell that set's name.
  const gestureCount = judging(words) ? words.length : 2;
  const kept = command === 'judge' ? words.splice(0, gestureCount) : [];
  // An unquoted "lizard spock" is one name, though a tournament of "rock paper scissors" has three entrants.
  const joined = command !== 'tournament' && knownAs(words.filter((word) => !isBot(word)).join(' '));
  if (joined) words = [joined, ...words.filter(isBot)];
  for (const word of words) {
    const option = optionsFor(word, command).find((name) => !(name in options));
    if (option) options[option] = option === 'rules' && !isFile(word) ? (nearestRuleSet(word) ?? word) : word;
    else kept.push(word);
  }
  line.words = kept;
  if (typeof options.rules === 'string') options.rules = ruleSet(options.rules);
}

const nearestRuleSet = (word: string) => knownAs(word) ?? nearest(word, BUILT_IN, 2);

function optionsFor(word: string, command: string): string[] {
  if (/^https?:/i.test(word)) return command === 'play' ? ['server'] : [];
  if (/^\d[\d,_]*$/.test(word)) return command === 'judge' ? [] : [command === 'play' ? 'first-to' : 'rounds'];
  if (isBot(word)) return SEATS[command];
  if (knownAs(word) || /\.(ya?ml|json|[ct]sv)$/i.test(word)) return ['rules'];
  if (having([word]) || nearest(word, BOTS, 2)) return SEATS[command];
  return nearestRuleSet(word) ? ['rules'] : [];
}

/** Makes a bot of a gesture that stands for one, and finds a rule set for gestures that the chosen one lacks. */
async function mendGestures(line: Line): Promise<void> {
  const { command, options } = line;
  // A server has its own bots and rule sets.
  const rules = options.server ? undefined : await reread(String(options.rules ?? 'classic'));
  if (!rules) return;
  const gestures = command === 'judge' ? [...line.words] : [];
  const asBot = (word: string) => {
    const isGesture = !isBot(word) && (rules.find(word) !== undefined || having([word]));
    const bot = isGesture ? `always:${word}` : word;
    if (/^always:/i.test(bot)) gestures.push(bot.slice('always:'.length));
    return bot;
  };
  if (command === 'tournament') line.words = line.words.map(asBot);
  for (const seat of SEATS[command]) if (seat in options) options[seat] = asBot(String(options[seat]));
  const lacks = (gesture: string) =>
    command === 'judge' ? !judges(rules, gesture) : rules.find(gesture) === undefined;
  const other = gestures.some(lacks) && (command === 'judge' ? judging(gestures) : having(gestures));
  if (other && BUILT_IN.includes(rules.name)) options.rules = other;
}

/** A pipe or a device cannot be read a second time. */
const reread = async (source: string): Promise<Rules | undefined> =>
  BUILT_IN.includes(source) || isFile(source) ? loadRules(source, () => {}).catch(() => undefined) : undefined;
