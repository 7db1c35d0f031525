export { ROSTER, strategy } from './roster.ts';
export { always } from './strategies/always.ts';
export type { Bot, Setting, Strategy } from './strategy.ts';
