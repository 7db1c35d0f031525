import type { List, Match } from '../../protocol/types.ts';
import type { Api } from '../http/api.ts';
import { pause } from '../http/waiting.ts';
import { BETWEEN_PAGES_MS } from './catch-up.ts';

/** What polling needs of its session. */
export interface PollingHost {
  api: Api;
  signal: AbortSignal;
  isSocketReady(): boolean;
  /** Repeats one request until it is answered. */
  retry<T>(request: () => Promise<T>): Promise<T>;
  /** These are the matches that a greeting would have had at the time `asOf`. */
  listed(matches: Match[], asOf: number, isFirstPoll: boolean): void;
}

const POLL_MS = 1000;
const CHALLENGES_IN_GREETING = 20;
const NOTHING: List<Match> = { items: [], next: null };

/** Lists the player's matches by HTTP each second, for as long as their socket is down or blocked. */
export async function pollUntilSocketIsReady(host: PollingHost): Promise<void> {
  for (let isFirstPoll = true; !host.isSocketReady() && !host.signal.aborted; isFirstPoll = false) {
    const asOf = Date.now();
    const matches = await listOpenMatches(host);
    if (host.isSocketReady()) return;
    host.listed(matches, asOf, isFirstPoll);
    await pause(POLL_MS, host.signal);
  }
}

async function listOpenMatches({ api, signal, retry, isSocketReady }: PollingHost): Promise<Match[]> {
  // A request that is being repeated is given up once the socket is back.
  const list = (read: () => Promise<List<Match>>) => retry(async () => (isSocketReady() ? NOTHING : read()));
  const matches: Match[] = [];
  let cursor: string | null = null;
  do {
    if (cursor) await pause(BETWEEN_PAGES_MS, signal);
    const page: List<Match> = await list(() => api.listMatches({ status: ['waiting', 'playing'], cursor }));
    matches.push(...page.items);
    cursor = page.next;
  } while (cursor);
  const challenges = await list(() => api.listChallenges({ limit: CHALLENGES_IN_GREETING }));
  return [...matches, ...challenges.items];
}
