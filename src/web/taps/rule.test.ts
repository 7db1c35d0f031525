import { expect, test } from 'vitest';
import { TapRule } from './rule.ts';

const across = (left, right) => ({ left, right, top: 0, bottom: 100 });
const GESTURES = across(0, 300);

/** Where each control is, and where someone who went on tapping it would land. */
const CONTROLS = {
  rock: { x: 50, pad: GESTURES },
  'rock, at its edge': { control: 'rock', x: 95, pad: GESTURES },
  'paper, at its edge': { control: 'paper', x: 105, pad: GESTURES },
  paper: { x: 150, pad: GESTURES },
  scissors: { x: 250, pad: GESTURES },
  rematch: { x: 150, pad: across(100, 200) },
  blank: { control: undefined, x: 250, pad: across(230, 270) },
  resign: { x: 450, pad: across(400, 500) },
  yes: { x: 550, pad: across(500, 600) },
};

/** A script has a step for each tap: its time, what it lands on, and for a control that is not old, when that came. */
function taken(script) {
  const rule = new TapRule();
  return script
    .filter(([at, name, controlCameAt = -Infinity]) => {
      if (name.startsWith('key')) return rule.take({ at, control: name });
      const { x, pad, control } = { control: name, ...CONTROLS[name] };
      return rule.take({ at, control, finger: { x, y: 50, pad, controlCameAt } });
    })
    .map(([at]) => at);
}

// biome-ignore format: a row of the table is easier to read on one line.
test.each([
  ['taps on different gestures all play', [[0, 'rock'], [300, 'paper'], [600, 'scissors'], [900, 'rock']], [0, 300, 600, 900]],
  ['so do those that are near each other', [[0, 'rock, at its edge'], [300, 'paper, at its edge']], [0, 300]],
  ['and very quick ones that are not', [[0, 'rock'], [100, 'paper']], [0, 100]],
  ['the second half of a double tap is ignored', [[0, 'rock'], [399, 'rock']], [0]],
  ['even if it strays on to the next control', [[0, 'rock, at its edge'], [150, 'paper, at its edge']], [0]],
  ['a slower second tap plays', [[0, 'rock'], [400, 'rock']], [0, 400]],
  ['an ignored tap does not put the next one off', [[0, 'rock'], [200, 'rock'], [450, 'rock']], [0, 450]],
  ['a control that has only just come ignores a tap', [[599, 'rematch', 0]], []],
  ['and takes one after a glance', [[600, 'rematch', 0]], [600]],
  ['a finger that was already down is too early', [[0, 'rematch', 20]], []],
  ['one that came during a run ignores all of it', [[0, 'rock'], [450, 'paper'], [1300, 'rematch', 500], [2200, 'rematch', 500]], [0, 450]],
  ['a run goes on through taps on nothing', [[0, 'rock'], [500, 'blank'], [1400, 'blank'], [2300, 'rematch', 50]], [0]],
  ['a pause ends it', [[0, 'rock'], [450, 'paper'], [1450, 'rematch', 500]], [0, 450, 1450]],
  ['so does a tap elsewhere', [[0, 'rock'], [450, 'paper'], [800, 'resign'], [1200, 'rematch', 500]], [0, 450, 800, 1200]],
  ['one tap is no run', [[0, 'paper'], [700, 'rematch', 50]], [0, 700]],
  ['a control that was there before the run plays', [[700, 'rock', 0], [1000, 'paper', 0], [1300, 'scissors', 0]], [700, 1000, 1300]],
  ['gestures that follow a rematch go on playing', [[0, 'rematch'], [700, 'paper', 50], [1150, 'paper', 50], [1600, 'paper', 50]], [0, 700, 1150, 1600]],
  ['an impatient confirmation counts the second time', [[0, 'resign'], [300, 'yes', 10], [700, 'yes', 10]], [0, 700]],
  ['a key pressed twice counts once', [[0, 'key 1'], [200, 'key 1'], [250, 'key 2']], [0, 250]],
])('%s', (_, script, expected) => {
  expect(taken(script)).toEqual(expected);
});
