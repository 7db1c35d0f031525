/** On the global timer, which the fault simulation can fake, as it cannot that of `node:timers/promises`. */
export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
