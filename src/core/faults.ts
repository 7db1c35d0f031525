import { capitalize, InputError, printable } from './names.ts';
import { mustBe } from './values.ts';

export interface Fault {
  line?: number;
  message: string;
}

/** A fault as it is found. Those that have the same `cause` become one message. */
export interface Finding extends Fault {
  cause?: string;
}

const SHOWN = 20;

/** Keeps the first fault of each cause, and has it say where the others are. */
function oneForEachCause(found: readonly Finding[]): Fault[] {
  const groups = new Map<string, Finding[]>();
  for (const fault of found) {
    const key = fault.cause ?? `${fault.line} ${fault.message}`;
    const group = groups.get(key) ?? [];
    group.push(fault);
    groups.set(key, group);
  }
  return [...groups.values()].map(([{ cause, ...first }, ...others]) => {
    const count = others.filter(({ line, message }) => line !== first.line || message !== first.message).length;
    if (count === 0) return first;
    const last = others[others.length - 1].line;
    const where = last === first.line ? '' : `, as far as line ${last}`;
    return { ...first, message: `${first.message.replace(/\.$/, '')} (and ${count} more like it${where})` };
  });
}

export const describeFault = (source: string, { line, message }: Fault): string =>
  printable(`${source}${line ? `, line ${line}` : ''}: ${message}`);

/** Everything that is wrong with a rule set. The message lists the first twenty faults and counts the rest. */
export class RulesError extends InputError {
  override name = 'RulesError';
  readonly faults: readonly Fault[];

  constructor(source: string, found: readonly Finding[]) {
    const faults = oneForEachCause(found);
    const lines = faults.slice(0, SHOWN).map((fault) => describeFault(source, fault));
    if (faults.length > SHOWN) lines.push(`… and ${faults.length - SHOWN} more (${faults.length} faults in all)`);
    super(lines.join('\n'));
    this.faults = faults;
  }

  /** What the message says, as sentences with no file or line. */
  get sentences(): string[] {
    const { faults } = this;
    const asSentence = ({ message }: Fault) => printable(capitalize(message)).replace(/(?<![.?])$/, '.');
    const shown = faults.slice(0, SHOWN).map(asSentence);
    return faults.length > SHOWN ? [...shown, `There are ${faults.length} faults in all.`] : shown;
  }
}

/** The fault, if there is one, of a part of some plain data that should be a string. */
export const stringFaults = (path: string, value: unknown): Fault[] =>
  typeof value === 'string' ? [] : [{ message: mustBe(path, 'a string', value) }];

/** The faults of a part of some plain data that should be a list, or else those of its items. */
export function listFaults<T>(path: string, list: readonly T[], faultsOf: (path: string, item: T) => Fault[]): Fault[] {
  if (!Array.isArray(list)) return [{ message: mustBe(path, 'a list', list) }];
  return [...list].flatMap((item, at) => faultsOf(`${path}[${at}]`, item));
}
