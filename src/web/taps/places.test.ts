import { expect, test } from 'vitest';
import { Places } from './places.ts';

const at = (top, control = 'button') => ({
  control,
  area: { left: 0, right: 100, top, bottom: top + 44 },
  isCover: control === 'notice',
});

/** Each step is what is seen after a change, a second apart, or else after a scroll. */
function cameAt(steps, y) {
  const places = new Places();
  for (const [second, step] of steps.entries()) {
    if (step.scroll) places.noteScroll(step.scroll);
    else places.noteChange(step, second);
  }
  return places.cameAt('button', { x: 50, y });
}

test.each([
  ['stays where it was', [[at(0)], [at(0)]], 20, 0],
  ['sinks a little', [[at(0)], [at(4)]], 47, 0],
  ['moves under the finger', [[at(0)], [at(100)]], 120, 1],
  ['moves, but was under the finger before', [[at(0)], [at(20)]], 30, 0],
  ['moves, and only then is under the finger', [[at(0)], [at(20)]], 60, 1],
  ['goes and comes back', [[at(0)], [], [at(0)]], 20, 2],
  ['is scrolled to', [[at(900)], { scroll: [at(100)] }, [at(100)]], 120, 0],
  ['moves, and is then scrolled to', [[at(800)], [at(900)], { scroll: [at(100)] }], 120, 1],
  ['is uncovered', [[at(0), at(10, 'notice')], [at(0)]], 20, 1],
  ['lies beside a notice that goes', [[at(0), at(50, 'notice')], [at(0)]], 20, 0],
])('a control that %s', (_, steps, y, expected) => {
  expect(cameAt(steps, y)).toBe(expected);
});
