import type { Forecasts } from './forecasts.ts';
import type { Game } from './game.ts';

export const LEVELS = 3;
/** The plan of a forecast that has nothing to say. */
export const ABSTAIN = 255;

/** Part 2: three plans for each forecast: its best reply, the reply to that, and the reply to that. */
export function makePlans(game: Game, { count, rows }: Forecasts, plans: Uint8Array): void {
  for (let forecast = 0; forecast < count; forecast++) {
    const earnings = (2 * forecast + 1) * game.size;
    let plan = game.top(rows, earnings);
    const silent = rows[earnings + plan] <= 0;
    for (let level = 0; level < LEVELS; level++) {
      plans[forecast * LEVELS + level] = silent ? ABSTAIN : plan;
      plan = game.counter[plan];
    }
  }
}
