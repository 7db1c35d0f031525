import { judgeGroup } from '../../core/built-in.ts';
import type { GroupVerdict } from '../../core/group.ts';
import { InputError, printable } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import type { Seat } from '../../core/seats.ts';
import { loadRules } from '../files.ts';
import { matching, unmatched } from '../game/entry.ts';
import { print, printJson } from '../output.ts';

interface JudgeOptions {
  rules: string;
  format: string;
}

export default async function judge(mine: string, theirs: string, others: string[], options: JudgeOptions) {
  const rules = await loadRules(options.rules);
  const gestures = [mine, theirs, ...others].map((typed) => gestureFor(rules, typed));
  if (gestures.length > 2) return judgeMany(rules, gestures, options);
  const verdict = rules.judge(gestures[0], gestures[1]);
  if (options.format === 'json') return printJson(verdict);
  return print(verdict.outcome === 'draw' ? 'Draw.\n' : `${verdict.reason}: you ${verdict.outcome}.\n`);
}

function gestureFor(rules: Rules, typed: string): string {
  const found = matching(rules, typed);
  if (found.length !== 1) throw new InputError(unmatched(rules, typed).message);
  return found[0];
}

async function judgeMany(rules: Rules, gestures: string[], { format }: JudgeOptions): Promise<void> {
  const verdict = judgeGroup(gestures, rules);
  if (format === 'json') return printJson(verdict);
  // Measuring text takes a library, which a verdict on two gestures should not wait for.
  const { table } = await import('../table.ts');
  const rows = verdict.nets.map((net, at) => [at + 1, gestures[at], net]);
  return print(
    `${table(rows, ['Seat', 'Gesture', 'Net'])}${printable(verdict.reason)}.\n${ranking(verdict, gestures)}\n`,
  );
}

function ranking({ best, worst }: GroupVerdict, gestures: string[]): string {
  if (best.length === 0) return 'No seat is best or worst.';
  return `Best: ${seatList(best, gestures)}. Worst: ${seatList(worst, gestures)}.`;
}

/** Any more seats than this are counted, since the table already lists them. */
const MOST_LISTED = 32;

function seatList(seats: Seat[], gestures: string[]): string {
  if (seats.length <= MOST_LISTED) return `${seats.length === 1 ? 'seat' : 'seats'} ${seats.join(', ')}`;
  const played = new Set(seats.map((seat) => gestures[seat - 1]));
  return `the ${seats.length} seats with ${printable([...played].join(', '))}`;
}
