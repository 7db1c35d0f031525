import { useLoad } from './hooks.ts';
import { visitor } from './player.ts';
import { Kept } from './storage.ts';

export const USUAL = { rules: 'classic', bot: 'champion', length: 'first to 3' };
const CLASSIC = { name: 'classic', gestures: ['rock', 'paper', 'scissors'] };

/** What was last chosen on the opening screen. */
export const choices = new Kept('choices', USUAL);

export function remember(key: keyof typeof USUAL, value: string): void {
  choices.value = { ...choices.value, [key]: value };
}

/** The server's rule sets, and among them the one last chosen. Classic need not wait for the server's answer. */
export function useRuleSets() {
  const { value, problem } = useLoad(() => visitor.listRules({ limit: 1000 }), []);
  const sets = value?.items ?? [CLASSIC];
  const chosen = sets.find(({ name }) => name === choices.value.rules) ?? (value && CLASSIC);
  return { names: sets.map(({ name }) => name), chosen, problem };
}
