// What the player last chose on the opening screen, and what the server offers to choose from.
import { signal } from '@preact/signals';
import type { RuleSummary } from '../../client/index.ts';
import { lengthOf } from '../../core/format.ts';
import { useLoad, useWhileVisible } from '../hooks.ts';
import { visitor } from './server.ts';
import { gesturesRest } from './slips.ts';
import { Stored } from './storage.ts';

export const USUAL = { rules: 'classic', bot: 'champion', length: 'first to 3' };
const CLASSIC: RuleSummary = { name: 'classic', description: null, gestures: ['rock', 'paper', 'scissors'], emoji: {} };

/** A studio can publish a rule set at any time, so a screen that offers them asks again this often. */
export const RULES_CHECK_MS = 4000;

export const FORMATS = [
  ...[1, 2, 3, 5, 10].map((firstTo) => ({ firstTo })),
  ...[5, 20, 100].map((rounds) => ({ rounds })),
];

export const choices = new Stored('choices', USUAL);

export function remember(key: keyof typeof USUAL, value: string): void {
  choices.value = { ...choices.value, [key]: value };
}

/** This is undefined until the server has first answered. */
const offered = signal<RuleSummary[] | undefined>(undefined);

/** Classic need not wait for the server's answer. */
const ruleSets = (): RuleSummary[] => offered.value ?? [CLASSIC];

export const offeredRuleSet = (name: string): RuleSummary | undefined => ruleSets().find((set) => set.name === name);

/** If the one last chosen is no longer offered, it is classic. */
const chosenRuleSet = (): RuleSummary | undefined =>
  offeredRuleSet(choices.value.rules) ?? (offered.value && offeredRuleSet(CLASSIC.name));

export const isSameData = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

async function loadRuleSets(): Promise<void> {
  const { items } = await visitor.listRules({ limit: 1000 });
  if (isSameData(items, offered.value)) return;
  const shown = chosenRuleSet()?.gestures;
  offered.value = items;
  // Another gesture may have come under a finger that was on its way.
  if (shown && !isSameData(shown, chosenRuleSet()?.gestures)) gesturesRest.start();
}

/** The server's rule sets, and among them the one last chosen. `settings` are for a new match. */
export function useChoices() {
  const { problem } = useLoad(loadRuleSets, []);
  useWhileVisible(loadRuleSets, RULES_CHECK_MS);
  const { rules, length } = choices.value;
  const chosen = chosenRuleSet();
  const settings = { rules: chosen?.name ?? rules, ...FORMATS.find((format) => lengthOf(format) === length) };
  return { names: ruleSets().map(({ name }) => name), chosen, settings, problem };
}
