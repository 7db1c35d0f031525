export { type Analysis, analyze, type GestureReport } from './analyze.ts';
export { diagram } from './diagram.ts';
export { equilibrium } from './equilibrium.ts';
export { rebalance } from './rebalance.ts';
