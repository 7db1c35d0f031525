// Whether a design is fair, in plain words, and the edit that would mend it.
import { whatWouldHelp } from '../../analysis/advice.ts';
import { analyze, type GestureReport } from '../../analysis/analyze.ts';
import { oddGestures, rebalance } from '../../analysis/rebalance.ts';
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import { listOf } from '../../core/list-words.ts';
import { capitalize } from '../../core/names.ts';
import type { Rules } from '../../core/rules.ts';
import { addGesture, type Design, isFull, makeWin, toggleDraw } from './design.ts';

const MOST_NAMED = 3;

export interface Mending {
  advice: string;
  /** The new result of each pair that it turns round. */
  turns: string[];
  label: string;
  mended: Design;
}

export interface Verdict {
  isFair: boolean;
  findings: string[];
  mending?: Mending;
}

/** `rules` is what the reader has made of `design`. */
export function verdictOn(design: Design, rules: Rules): Verdict {
  const { balanced, gestures } = analyze(rules);
  if (rules.wins.length === 0) return { isFair: true, findings: ['Every pair draws, though, so nobody can ever win.'] };
  if (balanced) return { isFair: true, findings: ['Every gesture wins as many pairs as it loses.'] };
  const idle = describeIdle(gestures);
  const findings = idle.length > 0 ? idle : ['Every gesture is worth playing, but some win more pairs than they lose.'];
  return { isFair: false, findings, mending: mendingOf(design, rules) };
}

function describeIdle(gestures: GestureReport[]): string[] {
  const dominated = gestures
    .filter(({ dominatedBy }) => dominatedBy.length > 0)
    .map(({ name, dominatedBy }) => {
      const betters = `${listOf(dominatedBy, MOST_NAMED)} ${dominatedBy.length > 1 ? 'each do' : 'does'}`;
      return `${capitalize(name)} is never worth playing: ${betters} at least as well against everything, and better against something.`;
    });
  const leftOut = gestures.filter(({ share, dominatedBy }) => share === 0 && dominatedBy.length === 0);
  if (leftOut.length === 0) return dominated;
  const names = listOf(leftOut.map(({ name }) => name));
  const them = leftOut.length > 1 ? 'them' : 'it';
  const why = `No one gesture outdoes ${them}, but against a good player there is nothing to gain by ${them}.`;
  return [...dominated, `The optimal mix leaves out ${names}. ${why}`];
}

function mendingOf(design: Design, rules: Rules): Mending {
  const turned = rebalance(rules);
  if (turned) {
    return {
      advice: `To make it fair, turn ${turned.length} ${turned.length === 1 ? 'pair' : 'pairs'} round, so that:`,
      turns: turned.map(({ winner, loser }) => `${winner} beats ${loser}`),
      label: 'Make it fair',
      mended: turned.reduce(
        (next, { winner, loser }) => makeWin(next, rules.index(winner), rules.index(loser)),
        design,
      ),
    };
  }
  const advice = whatWouldHelp(rules, MAX_OWN_GESTURES);
  const odd = oddGestures(rules).map((name) => rules.index(name));
  if (!isFull(design)) return { advice, turns: [], label: 'Add one more gesture', mended: addGesture(design, odd) };
  let mended = design;
  for (let at = 0; at < odd.length; at += 2) mended = toggleDraw(mended, odd[at], odd[at + 1]);
  return { advice, turns: [], label: odd.length > 2 ? 'Change those pairs' : 'Change that pair', mended };
}
