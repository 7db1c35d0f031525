import { LOSS, NEUTRAL, WIN } from '../../analysis/svg.ts';
import { labelOf } from '../../core/display.ts';
import type { Rules } from '../../core/rules.ts';

const CELL_PX = 20;

/** Every pair of a large game. The names are text beside the picture, so that they stay in view as it scrolls. */
export function Grid({ rules }: { rules: Rules }) {
  const { gestures, payoffs } = rules;
  const size = gestures.length;
  const names = gestures.map((gesture) => <span key={gesture}>{labelOf(rules, gesture)}</span>);
  const squares = (payoff: number) =>
    Array.from(payoffs, (value, at) => (value === payoff ? `M${at % size} ${Math.floor(at / size)}h.9v.9h-.9z` : ''));
  return (
    <section class="card" aria-label="Diagram">
      <p class="quiet">The row beats the column where blue, loses where orange, and draws where grey.</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard. */}
      <div class="grid" style={{ '--cell': `${CELL_PX}px` }} tabIndex={0} role="img" aria-label="Who beats whom">
        <div class="corner" />
        <div class="across">{names}</div>
        <div class="down">{names}</div>
        <svg viewBox={`0 0 ${size} ${size}`} width={size * CELL_PX} height={size * CELL_PX} aria-hidden="true">
          {[LOSS, NEUTRAL, WIN].map((fill, at) => (
            <path key={fill} fill={fill} d={squares(at - 1).join('')} />
          ))}
        </svg>
      </div>
    </section>
  );
}
