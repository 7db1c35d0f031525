export { BUILT_IN, builtIn, judge, judgeGroup } from './built-in.ts';
export { defineRules, type RuleSpec } from './define.ts';
export { type Fault, RulesError } from './faults.ts';
export { type Format, MAX_ROUNDS, MAX_SEATS } from './format.ts';
export type { GroupVerdict } from './group.ts';
export {
  type Action,
  act,
  type BySeat,
  type MatchState,
  type OutBy,
  type RefusalCode,
  type Result,
  type Round,
  type Seat,
  type Step,
  startMatch,
} from './match.ts';
export { InputError } from './names.ts';
export { type Random, seeded, weighted } from './random.ts';
export type { Outcome, RuleData, Rules, Verdict, Win } from './rules.ts';
export { otherSeat } from './seats.ts';
export type { ServedRules } from './served.ts';
export { type SeatView, viewFor } from './view.ts';
