// Types only, so that a client can use them without loading the schemas.
import type { z } from 'zod';
import type * as admin from './admin.ts';
import type * as requests from './requests.ts';
import type * as responses from './responses.ts';

export type Problem = z.infer<typeof responses.Problem>;
export type RuleSummary = z.infer<typeof responses.RuleSummary>;
export type RuleSet = z.infer<typeof responses.RuleSet>;
export type Verdict = z.infer<typeof responses.Verdict>;
export type Bot = z.infer<typeof responses.Bot>;
export type NewPlayer = z.infer<typeof responses.NewPlayer>;
export type NewToken = z.infer<typeof responses.NewToken>;
export type Leader = z.infer<typeof responses.Leader>;
export type AdminLeader = z.infer<typeof responses.AdminLeader>;
export type Pool = z.infer<typeof responses.Pool>;
export type Stats = z.infer<typeof responses.Stats>;
export type Profile = z.infer<typeof responses.Profile>;
export type Round = z.infer<typeof responses.Round>;
export type Seat = z.infer<typeof responses.Seat>;
export type Result = z.infer<typeof responses.Result>;
export type Status = z.infer<typeof responses.Status>;
export type Match = z.infer<typeof responses.Match>;
export type OwnPart = Pick<Match, 'serverTime' | 'you' | 'removed'>;
export type Terms = Pick<Match, keyof typeof responses.TERMS>;
export type Progress = Omit<Match, keyof OwnPart | keyof Terms>;
export type SignedIn = z.infer<typeof responses.SignedIn>;
export type AdminPlayer = z.infer<typeof responses.AdminPlayer>;
export type AdminMatch = z.infer<typeof responses.AdminMatch>;
export type Results = z.infer<typeof responses.ResultList>;

export type SignIn = z.infer<typeof admin.SignIn>;
export type PlayerUpdate = z.infer<typeof admin.PlayerUpdate>;
export type NewAdminMatch = z.infer<typeof admin.NewAdminMatch>;
export type PoolSettings = z.infer<typeof admin.PoolSettings>;
export type RuleFile = z.infer<typeof admin.RuleFile>;
export type NewMatch = z.infer<typeof requests.NewMatch>;
export type QuickMatch = z.infer<typeof requests.QuickMatch>;
export type Join = z.infer<typeof requests.Join>;
export type Cancel = z.infer<typeof requests.Cancel>;
export type MatchSocketFrame = z.infer<typeof requests.MatchSocketFrame>;
export type PlayerFrame = z.infer<typeof requests.PlayerFrame>;

export interface List<T> {
  items: T[];
  next: string | null;
}

export type ServerFrame = z.infer<typeof responses.ServerFrame>;
