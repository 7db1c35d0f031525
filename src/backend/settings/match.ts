// From what a request asks for to the settings that a match is made with.
import { type Format, USUAL_SEATS } from '../../core/format.ts';
import { tidy } from '../../core/names.ts';
import type { NewMatch, QuickMatch } from '../../protocol/types.ts';
import { sha256 } from '../ids.ts';
import { kindOfFormat } from '../match/kind.ts';
import type { MatchRecord, Origin, RequestMark, Settings } from '../match/record.ts';
import type { Catalog, ServedRules } from '../rules/catalog.ts';

const FIRST_TO = 2;
const QUICK_MOVE_SECONDS = 30;

/** `rulesId` is null if no such rule set is on offer. Only a repeat of an earlier request can then be answered. */
export type AskedSettings = Omit<Settings, 'rulesId'> & { rulesId: string | null };

/** A request's settings, with the defaults filled in. `own` is the rule set that came with it, if one did. */
export function settingsOf(catalog: Catalog, asked: NewMatch, own?: ServedRules): AskedSettings {
  const typed = asked.rules ?? 'classic';
  const served = own ?? catalog.served(typed);
  const moveSeconds = asked.moveSeconds ?? kindOfFormat(asked).moveSeconds;
  return {
    rules: served?.rules.name ?? tidy(typed),
    rulesId: served?.id ?? null,
    ownRules: own !== undefined,
    format: formatOf(asked),
    moveSeconds,
    rated: false,
  };
}

function formatOf({ pick, capacity, firstTo, rounds }: NewMatch): Format {
  if (pick) return { pick, seats: capacity ?? USUAL_SEATS };
  return rounds ? { rounds } : { firstTo: firstTo ?? FIRST_TO };
}

/** What a queue's name is made from. Players are paired only if all of it is the same. */
type QueueParts =
  | [rules: string, format: Settings['format'], moveSeconds: number, pool: string | null]
  | [rules: null, format: null, moveSeconds: null, declaredPool: string];

/** A declared pool has one queue, whatever its settings are at the time. */
export const queueOfPool = (pool: string): string => JSON.stringify([null, null, null, pool] satisfies QueueParts);

export function quickSettingsOf(catalog: Catalog, request: QuickMatch): { settings: AskedSettings; queue: string } {
  const settings = settingsOf(catalog, { ...request, moveSeconds: request.moveSeconds ?? QUICK_MOVE_SECONDS });
  const { rules, format, moveSeconds } = settings;
  const rated = format.firstTo === FIRST_TO && moveSeconds === QUICK_MOVE_SECONDS && !request.pool;
  const parts: QueueParts = [rules, format, moveSeconds, request.pool ?? null];
  return { settings: { ...settings, rated }, queue: JSON.stringify(parts) };
}

export function poolOf(origin: Origin): string | null {
  if (origin.kind === 'admin') return origin.pool;
  if (origin.kind !== 'quick') return null;
  const [, , , pool]: QueueParts = JSON.parse(origin.queue);
  return pool;
}

/** A rematch is played under the rule set as it is served now, or under the old match's if that is not served. */
export function rematchSettingsOf(
  catalog: Catalog,
  { rules, rulesId, ownRules, state, moveSeconds }: MatchRecord,
): Settings {
  const served = ownRules ? undefined : catalog.served(rules);
  return { rules, rulesId: served?.id ?? rulesId, ownRules, format: state.format, moveSeconds, rated: false };
}

/** What tells a repeat of a request from another that has taken its id. `more` is whatever else it has asked for. */
export function markRequest(
  caller: string,
  requestId: string | null | undefined,
  { rules, rulesId, ownRules, format, moveSeconds }: AskedSettings,
  more: unknown[],
): RequestMark | null {
  if (requestId == null) return null;
  const hash = (...parts: unknown[]) => sha256(JSON.stringify(parts)).slice(0, 22);
  return { key: hash(caller, requestId), settings: hash(ownRules ? [rulesId] : rules, format, moveSeconds, more) };
}
