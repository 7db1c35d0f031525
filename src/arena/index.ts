export { type Entrant, entrant, type Outsider } from './entrant.ts';
export { heatMap } from './heat-map.ts';
export { BotFailure, type Simulation, simulate, type Totals } from './simulate.ts';
export type { Pair, Results, Standing } from './standings.ts';
export { type PlayedMatch, type Tournament, tournament } from './tournament.ts';
