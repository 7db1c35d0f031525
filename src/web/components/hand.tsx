import type { JSX } from 'preact';
import { type Display, emojiOf, labelOf } from '../../core/display.ts';
import { keyOf } from '../../core/names.ts';

/** A finger is one line drawn twice: wide in ink, then narrower in skin. */
const Fingers = ({ lines }: { lines: string[] }) => (
  <>
    {lines.map((d) => (
      <g key={d}>
        <path class="finger-edge" d={d} />
        <path class="finger" d={d} />
      </g>
    ))}
  </>
);

/** `raised` fingers come from behind the palm, and `folded` ones lie over it. */
const Palm = ({ raised = [], folded = [] }: { raised?: string[]; folded?: string[] }) => (
  <>
    <Fingers lines={raised} />
    <path class="skin" d="M25 52v12q0 15 13 20v6h28v-6q13-5 13-20V52" />
    <path class="cuff" d="M34 87h36v10H34z" />
    <Fingers lines={folded} />
  </>
);

const DRAWINGS = new Map<string, JSX.Element>([
  [
    'rock',
    <Palm key="rock" folded={['M71.5 40v13', 'M58.5 35v18', 'M45.5 33v18', 'M32.5 35v16', 'M26 55q0 9 9 9h15']} />,
  ],
  [
    'paper',
    <Palm key="paper" raised={['M30 72 13 51', 'M71.5 56 76 26', 'M58.5 56 61 15', 'M45.5 56V11', 'M32.5 56 29 17']} />,
  ],
  [
    'scissors',
    <Palm
      key="scissors"
      raised={['M45.5 56 55 12', 'M34 56 22 15']}
      folded={['M71.5 48v10', 'M58.5 45v13', 'M27 59q1 8 9 8h15']}
    />,
  ],
  [
    'spock',
    <Palm key="spock" raised={['M30 72 11 57', 'M71 56 82 27', 'M58.5 55 72 16', 'M45.5 55 36 12', 'M33 56 24 20']} />,
  ],
  [
    'lizard',
    <g key="lizard">
      <path class="skin" d="M24 90V50q0-26 26-26 20 0 38 16 5 7-3 9l-30-3q-6 4 0 8l25 1q9 4 1 11-14 6-27 8v16" />
      <path class="line" d="M58 35q14 2 24 10" />
      <circle class="dot" cx="45" cy="37" r="3" />
      <path class="cuff" d="M21 87h36v10H21z" />
    </g>,
  ],
  [
    'fire',
    <g key="fire">
      <path class="flame" d="M50 92c-36 0-38-36-20-56q2 10 8 13-2-26 18-41-2 20 12 32c18 18 16 52-18 52z" />
      <path class="skin" d="M50 92c-20 0-16-22 1-35 2 12 13 14 13 23q0 12-14 12z" />
    </g>,
  ],
  [
    'water',
    <g key="water">
      <path class="wet" d="M50 8c10 18 29 36 29 56a29 29 0 0 1-58 0c0-20 19-38 29-56z" />
      <path class="line" d="M34 64q1 13 14 16" />
    </g>,
  ],
  [
    'well',
    <g key="well">
      <path class="line" d="M27 32v30m46-30v30M50 32v16" />
      <path class="flame" d="M13 34 50 9l37 25z" />
      <path class="wet" d="M43 45h14l-2 11H45z" />
      <path class="skin" d="M19 62h62v30H19zM19 77h62M40 62v15m20-15v15M50 77v15" />
    </g>,
  ],
]);

/** The emoji that each drawing is a picture of, which is the one that the built-in rule sets give that gesture. */
const DRAWN_EMOJI = {
  rock: '✊',
  paper: '✋',
  scissors: '✌️',
  spock: '🖖',
  lizard: '🦎',
  fire: '🔥',
  water: '💧',
  well: '🕳️',
};

/** A gesture has no drawing in a rule set whose maker has chosen another emoji for it. */
function drawingOf(gesture: string, emoji: Display['emoji']): JSX.Element | undefined {
  const [chosen, drawn] = [emojiOf({ emoji }, gesture), emojiOf({ emoji: DRAWN_EMOJI }, gesture)];
  const isReplaced = chosen && drawn && keyOf(chosen) !== keyOf(drawn);
  return isReplaced ? undefined : DRAWINGS.get(gesture);
}

interface Props {
  gesture: string;
  /** The rule set's emoji. There are none until the rules have loaded. */
  emoji?: Display['emoji'];
}

/** A gesture's drawing, or else its emoji, or else its initials. Its name is always written beside it. */
export const Hand = ({ gesture, emoji = {} }: Props) => (
  <svg class="hand" viewBox="0 0 100 100" aria-hidden="true">
    {drawingOf(gesture, emoji) ?? <Substitute gesture={gesture} picture={emojiOf({ emoji }, gesture)} />}
  </svg>
);

function Substitute({ gesture, picture }: { gesture: string; picture: string | undefined }) {
  if (picture !== undefined) {
    return (
      <text class="emoji" x="50" y="50">
        {picture}
      </text>
    );
  }
  const letters = [...gesture];
  const hue = letters.reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return (
    <>
      <rect class="tile" x="12" y="12" width="76" height="76" rx="22" fill={`hsl(${hue} 70% 80%)`} />
      <text x="50" y="61">
        {letters[0].toUpperCase() + (letters[1] ?? '')}
      </text>
    </>
  );
}

/** A gesture's name in a sentence or a list. One that is shown as an emoji in play has that emoji in front. */
export const nameOf = ({ gesture, emoji = {} }: Props): string =>
  drawingOf(gesture, emoji) ? gesture : labelOf({ emoji }, gesture);
