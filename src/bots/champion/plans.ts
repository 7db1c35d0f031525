import { ABSTAIN, type Game } from './game.ts';

export const LEVELS = 3;

/** Part 2: three plans for each forecast: its best reply, the reply to that, and the reply to that. */
export function makePlans(game: Game, rows: Float64Array, plans: Uint8Array): void {
  for (let forecast = 0; forecast < plans.length / LEVELS; forecast++) {
    const earnings = (2 * forecast + 1) * game.size;
    const reply = game.top(rows, earnings);
    layPlans(game, plans, forecast, rows[earnings + reply] > 0 ? reply : ABSTAIN);
  }
}

export function layPlans({ counter }: Game, plans: Uint8Array, forecast: number, reply: number): void {
  for (let level = 0, plan = reply; level < LEVELS; level++, plan = counter[plan])
    plans[forecast * LEVELS + level] = plan;
}
