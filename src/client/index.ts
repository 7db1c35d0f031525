export type {
  AdminLeader,
  AdminMatch,
  AdminPlayer,
  Bot,
  Leader,
  List,
  Match,
  NewAdminMatch,
  NewMatch,
  NewPlayer,
  NewToken,
  PlayerUpdate,
  Pool,
  PoolSettings,
  Problem,
  Profile,
  QuickMatch,
  Result,
  Results,
  Round,
  RuleFile,
  RuleSet,
  RuleSummary,
  Seat,
  SignedIn,
  SignIn,
  Stats,
  Status,
  Verdict,
} from '../protocol/types.ts';
export { Client, type ClientOptions } from './client.ts';
export { Admin } from './http/admin.ts';
export { type ErrorCode, hasCode, ThrowdownError } from './http/errors.ts';
export type { Page } from './http/http.ts';
export type { CheckedRound } from './match/audit.ts';
export { isMyTurn, type LiveMatch } from './match/live-match.ts';
export type { SessionEvent } from './session/known-matches.ts';
export type { Session, SessionOptions } from './session/session.ts';
export type { LiveOptions } from './transport/watchdog.ts';
