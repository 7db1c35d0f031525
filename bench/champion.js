import { builtIn } from '../dist/core/index.js';
import { bestLine, shareOf } from '../test/support/fixed-lines.js';
import { drawer, informedShare, schemer, staller } from '../test/support/informed.js';
import { report } from './measure.js';

const percent = (share) => `${Math.round(100 * share)}%`;

export async function champion() {
  fixedLines();
  informedPlayers();
}

function fixedLines() {
  const rows = ['classic', 'lizard-spock'].map(builtIn).flatMap((rules) =>
    [3, 5].map((firstTo) => {
      const [best, rock] = [bestLine(rules, firstTo, 60, 300), Array(100).fill(0)];
      const shares = [best, rock].map((line) => percent(shareOf(rules, firstTo, line, 4000)));
      return [`\`${rules.name}\`, first to ${firstTo}`, ...shares];
    }),
  );
  report('Fixed lines against the champion', [['Match', 'The best line found wins', 'Always rock wins'], ...rows]);
}

function informedPlayers() {
  const rows = ['classic', 'fire-water', 'rps-15'].map(builtIn).flatMap((rules) =>
    [2, 3, 5].map((firstTo) => {
      const shares = [drawer, staller, schemer].map((player) => percent(informedShare(rules, firstTo, player, 4000)));
      return [`\`${rules.name}\`, first to ${firstTo}`, ...shares];
    }),
  );
  const heading = ['Match', 'Drawing on purpose wins', 'Stalling on a lead wins', 'Planning ahead wins'];
  report('Informed players against the champion', [heading, ...rows]);
}
