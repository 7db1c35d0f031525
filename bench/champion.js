import { strategy } from '../dist/bots/index.js';
import { builtIn } from '../dist/core/index.js';
import { ALWAYS_ROCK, championShare } from '../test/support/champion-matches.js';
import { bestLine, shareOf } from '../test/support/fixed-lines.js';
import { bestShare, INFORMED, informedShare, MOSTLY_DRAWS } from '../test/support/informed.js';
import { report } from './measure.js';

const LENGTHS = [1, 2, 3, 5, 7, 10, 20, 50, 100, 300, 500, 1000];
const GAMES = [...['classic', 'lizard-spock', 'well', 'fire-water', 'rps-15'].map(builtIn), MOSTLY_DRAWS];

const percent = (share) => `${Math.round(100 * share)}%`;

export async function champion() {
  fixedLines();
  ordinaryOpponents();
  informedPlayers();
  bestPossiblePlayer();
}

function fixedLines() {
  const rows = ['classic', 'lizard-spock'].map(builtIn).flatMap((rules) =>
    [3, 5].map((firstTo) => {
      const share = shareOf(rules, firstTo, bestLine(rules, firstTo, 10, 60), 4000);
      return [`\`${rules.name}\`, first to ${firstTo}`, percent(share)];
    }),
  );
  report('Fixed lines against the champion', [['Match', 'The best line found wins'], ...rows]);
}

function ordinaryOpponents() {
  const rows = [ALWAYS_ROCK, strategy('cycle'), strategy('copy')].map((opponent) => {
    const share = (firstTo) =>
      championShare(builtIn('classic'), firstTo, opponent, Math.min(1000, Math.ceil(5000 / firstTo)));
    return [opponent.name, ...LENGTHS.map(share).map(percent)];
  });
  report('Matches of classic that the champion wins', [['First to', ...LENGTHS.map(String)], ...rows]);
}

function informedPlayers() {
  const rows = GAMES.map((rules) => {
    const best = (firstTo) => {
      const matches = Math.max(3, Math.min(40, Math.ceil(200 / firstTo)));
      return Math.max(...INFORMED.map((player) => informedShare(rules, firstTo, player, matches).withoutLuck));
    };
    return [`\`${rules.name}\``, ...LENGTHS.map(best).map(percent)];
  });
  report('Matches that the best of the informed players wins', [['First to', ...LENGTHS.map(String)], ...rows]);
}

function bestPossiblePlayer() {
  const lengths = [1, 2, 3, 5];
  const rows = GAMES.map((rules) => {
    const shares = lengths.map((firstTo) => `${(100 * bestShare(rules, firstTo, 6)).toFixed(1)}%`);
    return [`\`${rules.name}\``, ...shares];
  });
  report('Matches of at most six rounds that the best possible player wins', [
    ['First to', ...lengths.map(String)],
    ...rows,
  ]);
}
