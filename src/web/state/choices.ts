// What the player last chose on the opening screen, and what the server offers to choose from.
import type { RuleSummary } from '../../client/index.ts';
import { lengthOf } from '../../core/format.ts';
import { Known } from './known.ts';
import { asAnyone } from './session.ts';
import { Stored } from './storage.ts';

export const USUAL = { rules: 'classic', bot: 'champion', length: 'first to 3' };
const CLASSIC: RuleSummary = { name: 'classic', description: null, gestures: ['rock', 'paper', 'scissors'], emoji: {} };

/** A studio can publish a rule set at any time, so a screen that offers them asks again this often. */
export const RULES_POLL_MS = 4000;

export const FORMATS = [
  ...[1, 2, 3, 5, 10].map((firstTo) => ({ firstTo })),
  ...[5, 20, 100].map((rounds) => ({ rounds })),
];

export const choices = new Stored('choices', USUAL);

export function remember(key: keyof typeof USUAL, value: string): void {
  choices.value = { ...choices.value, [key]: value };
}

export const bots = new Known(async () => (await asAnyone((client) => client.listBots())).items);

/** The bot last chosen, or the usual one if the server no longer has that. */
export function readBot(): { name: string; description?: string } {
  const named = (wanted: string) => bots.loaded.value?.find(({ name }) => name === wanted);
  return named(choices.value.bot) ?? named(USUAL.bot) ?? { name: choices.value.bot };
}

const ruleSets = new Known(async () => (await asAnyone((client) => client.listRules({ limit: 1000 }))).items, {
  pollMs: () => RULES_POLL_MS,
});

/** Classic need not wait for the server's answer. */
const findIn = (offered: RuleSummary[] | undefined, name: string) =>
  (offered ?? [CLASSIC]).find((set) => set.name === name);

export const offeredRuleSet = (name: string): RuleSummary | undefined => findIn(ruleSets.loaded.value, name);

/** A rule set as the opening screen last showed it. */
export const lastOffered = (name: string): RuleSummary | undefined => findIn(ruleSets.peek(), name);

/** The server's rule sets, and among them the one last chosen. `settings` are for a new match. */
export function readChoices() {
  const { value: offered, problem } = ruleSets.loaded;
  const { rules, length } = choices.value;
  // If the one last chosen is no longer offered, it is classic.
  const chosen = findIn(offered, rules) ?? (offered && findIn(offered, CLASSIC.name));
  const settings = { rules: chosen?.name ?? rules, ...FORMATS.find((format) => lengthOf(format) === length) };
  return { names: (offered ?? [CLASSIC]).map(({ name }) => name), chosen, settings, problem };
}
