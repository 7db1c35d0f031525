import { InputError, printable } from './names.ts';

export interface Fault {
  line?: number;
  message: string;
}

const SHOWN = 20;

export const describeFault = (source: string, { line, message }: Fault): string =>
  printable(`${source}${line ? `, line ${line}` : ''}: ${message}`);

/** Everything that is wrong with a rule set. The message lists the first twenty faults and counts the rest. */
export class RulesError extends InputError {
  override name = 'RulesError';
  readonly faults: readonly Fault[];

  constructor(source: string, found: readonly Fault[]) {
    const faults = [...new Map(found.map((fault) => [`${fault.line} ${fault.message}`, fault])).values()];
    const lines = faults.slice(0, SHOWN).map((fault) => describeFault(source, fault));
    if (faults.length > SHOWN) lines.push(`… and ${faults.length - SHOWN} more (${faults.length} faults in all)`);
    super(lines.join('\n'));
    this.faults = faults;
  }
}
