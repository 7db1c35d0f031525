import { useState } from 'preact/hooks';
import { keyOf, tidy } from '../../core/names.ts';
import { isPaused } from '../slips.ts';
import { Hand } from './hand.tsx';

const SEARCH_FROM = 13;

interface Props {
  gestures: readonly string[];
  /** The gesture that has been played. Until the next round no other can be. */
  played?: string | null;
  busy?: boolean;
  onPick(gesture: string): void;
}

export function Gestures({ gestures, played, busy, onPick }: Props) {
  const [search, setSearch] = useState('');
  const [focused, setFocused] = useState<string>();
  const isMany = gestures.length >= SEARCH_FROM;
  const isLocked = Boolean(played || busy) || isPaused();
  const key = isMany ? keyOf(search) : '';
  const exact = gestures.filter((gesture) => keyOf(gesture) === key);
  const shown = [
    ...new Set([
      ...exact.filter((gesture) => gesture === tidy(search)),
      ...exact,
      ...gestures.filter((gesture) => keyOf(gesture).includes(key)),
    ]),
  ];
  const tabStop = focused && shown.includes(focused) ? focused : shown[0];

  const onEnter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.isComposing || isLocked) return;
    if (exact.length > 0 || shown.length === 1) onPick(shown[0]);
  };
  return (
    <div class="picker">
      {isMany && (
        <label>
          Search the gestures
          <input
            type="search"
            onKeyDown={onEnter}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
      )}
      <div
        class={isMany ? 'gestures many' : gestures.length > 3 ? 'gestures several' : 'gestures'}
        role="toolbar"
        aria-label="Gestures"
        onKeyDown={moveFocus}
      >
        {shown.map((gesture) => (
          <button
            key={gesture}
            type="button"
            class={gesture === played ? 'played' : undefined}
            aria-disabled={isLocked}
            tabIndex={isMany && gesture !== tabStop ? -1 : 0}
            onFocus={() => setFocused(gesture)}
            onClick={() => onPick(gesture)}
          >
            <Hand gesture={gesture} />
            {gesture}
          </button>
        ))}
        {shown.length === 0 && <p class="quiet">No gesture has that in its name.</p>}
      </div>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll('button')];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const across = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const steps = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
    Home: -at,
    End: buttons.length - 1 - at,
  };
  if (!(event.key in steps) || event.altKey) return;
  event.preventDefault();
  buttons[at + steps[event.key as keyof typeof steps]]?.focus();
}
