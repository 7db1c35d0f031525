import { load, save } from './storage.ts';

/** What was last chosen on the opening screen. */
export const choices = { rules: 'classic', bot: 'champion', length: 'first to 3', ...load<object>('choices') };

export function remember(key: keyof typeof choices, value: string): void {
  choices[key] = value;
  save('choices', choices);
}
