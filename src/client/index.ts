export type {
  AdminMatch,
  AdminPlayer,
  Bot,
  Leader,
  List,
  Match,
  NewAdminMatch,
  NewMatch,
  NewPlayer,
  PlayerUpdate,
  Problem,
  Profile,
  QuickMatch,
  Result,
  Results,
  Round,
  RuleSet,
  RuleSummary,
  Seat,
  SignedIn,
  SignIn,
  Status,
  Verdict,
} from '../protocol/types.ts';
export { Admin } from './admin.ts';
export type { CheckedRound } from './audit.ts';
export type { LiveOptions } from './channel.ts';
export { Client } from './client.ts';
export { type ErrorCode, hasCode, ThrowdownError } from './errors.ts';
export type { Page } from './http.ts';
export { isMyTurn, type LiveMatch } from './live.ts';
export type { Session, SessionEvent, SessionOptions } from './session.ts';
