/** Resolves once the text has been handed on, so that a slow reader never makes output pile up in memory. */
export const print = (text: string): Promise<void> =>
  new Promise((resolve) => process.stdout.write(text, () => resolve()));

export const printJson = (value: unknown): Promise<void> => print(`${JSON.stringify(value)}\n`);

/** A progress bar on standard error. It shows only on a terminal, and only for work that takes a while. */
export function progressBar() {
  let due = performance.now() + 300;
  let shown = false;
  return {
    update(done: number, total: number): void {
      if (!process.stderr.isTTY || performance.now() < due) return;
      due = performance.now() + 100;
      shown = true;
      const width = Math.max(0, Math.min(30, (process.stderr.columns || 80) - ' 100% '.length));
      const bar = '█'.repeat(Math.round((width * done) / total)).padEnd(width, '░');
      process.stderr.write(`\r${bar} ${Math.floor((100 * done) / total)}%`);
    },
    clear(): void {
      if (shown) process.stderr.write('\r\u001b[K');
      shown = false;
    },
  };
}
