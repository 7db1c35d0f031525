import type { Bot } from '../../bots/strategy.ts';

export interface KeptBot {
  bot: Bot;
  /** How many rounds it has observed, and the last of them. */
  roundsSeen: number;
  lastRound: string;
}

const MOST_BYTES = 192 * 2 ** 20;
/** Allowed for each bot's objects and fixed tables, besides what it reports. */
const BASE_BYTES = 48 * 1024;
const IDLE_MS = 60_000;

/**
 * Bots between their moves, up to a number of bytes. When it is full, only idle bots make way for a newcomer. Matches
 * take turns, so always dropping the oldest would drop each bot just before its next move.
 */
export class BotCache {
  readonly #kept = new Map<string, { kept: KeptBot; bytes: number; keptAt: number }>();
  #bytes = 0;

  constructor(private readonly mostBytes = MOST_BYTES) {}

  take(id: string): KeptBot | undefined {
    const entry = this.#kept.get(id);
    this.#kept.delete(id);
    this.#bytes -= entry?.bytes ?? 0;
    return entry?.kept;
  }

  keep(id: string, kept: KeptBot): void {
    const bytes = BASE_BYTES + (kept.bot.bytes?.() ?? 0);
    if (!this.#makeRoom(bytes)) return;
    this.#kept.set(id, { kept, bytes, keptAt: performance.now() });
    this.#bytes += bytes;
  }

  /** Gives whether there is room. The map is in the order in which the bots were last used. */
  #makeRoom(bytes: number): boolean {
    const fits = () => this.#bytes + bytes <= this.mostBytes;
    if (fits()) return true;
    for (const [id, { keptAt }] of this.#kept) {
      const isIdle = performance.now() - keptAt >= IDLE_MS;
      if (fits() || !isIdle) break;
      this.take(id);
    }
    return fits();
  }
}
