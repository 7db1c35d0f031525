import { useState } from 'preact/hooks';
import { keyOf } from '../../core/names.ts';
import { Hand } from './hand.tsx';

const SEARCH_FROM = 13;

interface Props {
  gestures: readonly string[];
  /** The gesture that has been played. Until the next round no other can be. */
  played?: string | null;
  onPick(gesture: string): void;
}

export function Gestures({ gestures, played, onPick }: Props) {
  const [search, setSearch] = useState('');
  const many = gestures.length >= SEARCH_FROM;
  const shown = many ? gestures.filter((gesture) => keyOf(gesture).includes(keyOf(search))) : gestures;
  return (
    <div class="picker">
      {many && (
        <label>
          Search the gestures
          <input
            type="search"
            onKeyDown={({ key }) => key === 'Enter' && shown.length === 1 && !played && onPick(shown[0])}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
      )}
      <div class={many ? 'gestures many' : gestures.length > 3 ? 'gestures several' : 'gestures'}>
        {shown.map((gesture) => (
          // Not `disabled`, which would take the keyboard's focus away between rounds.
          <button
            key={gesture}
            type="button"
            class={gesture === played ? 'played' : undefined}
            aria-disabled={Boolean(played)}
            onClick={() => played || onPick(gesture)}
          >
            <Hand gesture={gesture} />
            {gesture}
          </button>
        ))}
      </div>
      {shown.length === 0 && <p class="quiet">No gesture has that in its name.</p>}
    </div>
  );
}
