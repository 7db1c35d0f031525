export interface Pair {
  bots: [string, string];
  /** The first bot's net wins a match. */
  mean: number;
  /** Null after a single match, which shows no spread. */
  standardError: number | null;
  /** The matches that each bot failed to finish. */
  forfeits: [number, number];
}

export interface Standing {
  bot: string;
  /** Its mean net wins a match, over all opponents. */
  return: number;
  /** Of the return. */
  standardError: number | null;
  /** The best single opponent's mean against it. */
  exploitability: number;
  aggregate: number;
  /** The matches that it failed to finish. */
  forfeits: number;
}

export interface Results {
  standings: Standing[];
  pairs: Pair[];
}

export function summarise(nets: readonly number[]): Pick<Pair, 'mean' | 'standardError'> {
  const mean = sum(nets) / nets.length;
  const variance = sum(nets.map((net) => (net - mean) ** 2)) / (nets.length - 1);
  return { mean, standardError: nets.length > 1 ? Math.sqrt(variance / nets.length) : null };
}

export const meanFor = (bot: string, { bots, mean }: Pair): number => (bots[0] === bot ? mean : 0 - mean);

/** Best aggregate first. */
export function rank(bots: readonly string[], pairs: readonly Pair[]): Standing[] {
  const standings = bots.map((bot): Standing => {
    const own = pairs.filter((pair) => pair.bots.includes(bot));
    const means = own.map((pair) => meanFor(bot, pair));
    const errors = own.flatMap((pair) => pair.standardError ?? []);
    const mean = sum(means) / own.length;
    const standardError = errors.length > 0 ? Math.hypot(...errors) / own.length : null;
    const exploitability = 0 - Math.min(...means);
    const forfeits = sum(own.map((pair) => pair.forfeits[pair.bots.indexOf(bot)]));
    return { bot, return: mean, standardError, exploitability, aggregate: mean - exploitability, forfeits };
  });
  return standings.sort((a, b) => b.aggregate - a.aggregate);
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
