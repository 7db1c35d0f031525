import type { BySeat } from '../../core/match.ts';
import type { Fixture, MatchOutcome, PortableRules } from '../series.ts';

/** Asks the sandbox process to play one match. */
export interface Request {
  rules: PortableRules;
  fixture: Fixture;
  /** Each seat's module, or null for a built-in bot. */
  modules: BySeat<string | null>;
  /** A time since which each module is known to have loaded in a process. */
  checkedAt: number;
}

export type SandboxMessage =
  /** The match has begun, or rounds are still being finished. */
  | { type: 'alive' }
  /** The bot in this seat, counted from 0, needs a process of its own. */
  | { type: 'unfit'; seat: number }
  /** A bot failed. Only a process can say whether it would fail there too, and in what words. */
  | { type: 'failed' }
  | { type: 'played'; outcome: MatchOutcome; printed: string; isWorn: boolean };
