import { judgeGroup } from '../../core/built-in.ts';
import type { GroupVerdict } from '../../core/group.ts';
import { printable } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import type { Seat } from '../../core/seats.ts';
import { loadRules } from '../files.ts';
import { print, printJson } from '../output.ts';

interface JudgeOptions {
  rules: string;
  format: string;
}

export default async function judge(mine: string, theirs: string, others: string[], options: JudgeOptions) {
  const rules = await loadRules(options.rules);
  if (others.length > 0) return judgeMany(rules, [mine, theirs, ...others], options);
  const verdict = rules.judge(mine, theirs);
  if (options.format === 'json') return printJson(verdict);
  return print(verdict.outcome === 'draw' ? 'Draw.\n' : `${verdict.reason}: you ${verdict.outcome}.\n`);
}

async function judgeMany(rules: Rules, typed: string[], { format }: JudgeOptions): Promise<void> {
  const verdict = judgeGroup(typed, rules);
  if (format === 'json') return printJson(verdict);
  // Measuring text takes a library, which a verdict on two gestures should not wait for.
  const { table } = await import('../table.ts');
  const rows = verdict.nets.map((net, at) => [at + 1, rules.gestures[rules.index(typed[at])], net]);
  return print(`${table(rows, ['Seat', 'Gesture', 'Net'])}${printable(verdict.reason)}.\n${ranking(verdict)}\n`);
}

function ranking({ best, worst }: GroupVerdict): string {
  if (best.length === 0) return 'No seat is best or worst.';
  return `Best: ${seatList(best)}. Worst: ${seatList(worst)}.`;
}

const seatList = (seats: Seat[]): string => `${seats.length === 1 ? 'seat' : 'seats'} ${seats.join(', ')}`;
