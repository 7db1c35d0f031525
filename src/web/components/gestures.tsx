import { useRef, useState } from 'preact/hooks';
import type { RuleSummary } from '../../client/index.ts';
import { emojiOf } from '../../core/display.ts';
import { keyOf, tidy } from '../../core/names.ts';
import { useKeptClear } from '../notices/room.ts';
import { evenColumns, moveFocus, searchText, useHandOver } from './gestures-layout.ts';
import { Hand } from './hand.tsx';

const SEARCH_FROM = 13;

interface Props {
  rules: RuleSummary;
  /** The gesture that was picked last, while its round is undecided. */
  played?: string | null;
  isLocked: boolean;
  /** Set on the opening screen and in the match that it starts, whose gestures are the same controls. */
  isOpening: boolean;
  onPick(gesture: string): void;
}

/** The gestures with `search` in their names, after any whose whole name or emoji it is. */
function find(rules: RuleSummary, search: string): { found: string[]; isDecisive: boolean } {
  const { gestures } = rules;
  const key = keyOf(search);
  const exact = gestures.filter(
    (gesture) => keyOf(gesture) === key || keyOf(emojiOf(rules, gesture) ?? gesture) === key,
  );
  const spelledSo = exact.filter((gesture) => gesture === tidy(search));
  const found = [...new Set([...spelledSo, ...exact, ...gestures.filter((gesture) => keyOf(gesture).includes(key))])];
  return { found, isDecisive: exact.length > 0 || found.length === 1 };
}

function sizeOf({ length }: readonly string[]): string {
  if (length >= SEARCH_FROM) return 'many';
  return length > 3 ? 'several' : 'few';
}

export function Gestures({ rules, played, isLocked, isOpening, onPick }: Props) {
  const { gestures, emoji } = rules;
  const search = searchText.value;
  const [focused, setFocused] = useState<string>();
  const picker = useRef<HTMLDivElement>(null);
  useHandOver(picker);
  useKeptClear(picker);

  const isMany = gestures.length >= SEARCH_FROM;
  const { found, isDecisive } = find(rules, search);
  const tabStop = focused && found.includes(focused) ? focused : found[0];
  const columns = { '--narrow': evenColumns(gestures.length, 4), '--wide': evenColumns(gestures.length, 7) };

  function pick(gesture: string) {
    searchText.value = '';
    onPick(gesture);
  }
  function onSearchKey({ key, isComposing }: KeyboardEvent) {
    if (key === 'Enter' && !isComposing && isDecisive && !isLocked) pick(found[0]);
  }
  return (
    <div class="picker" ref={picker}>
      {isMany && (
        <label>
          Search the gestures
          <input
            type="search"
            value={search}
            onKeyDown={onSearchKey}
            onInput={(event) => (searchText.value = event.currentTarget.value)}
          />
        </label>
      )}
      <div
        class={`gestures ${sizeOf(gestures)}`}
        style={columns}
        role="toolbar"
        aria-label="Gestures"
        onKeyDown={moveFocus}
      >
        {found.map((gesture) => (
          <button
            key={gesture}
            type="button"
            class={gesture === played ? 'played' : undefined}
            data-disabled={isLocked}
            data-control={isOpening ? `opening ${gesture}` : undefined}
            tabIndex={isMany && gesture !== tabStop ? -1 : 0}
            onFocus={() => setFocused(gesture)}
            onClick={() => pick(gesture)}
          >
            <Hand gesture={gesture} emoji={emoji} />
            <bdi>{gesture}</bdi>
          </button>
        ))}
        {search && found.length === 0 && <p class="quiet">No gesture has that in its name.</p>}
      </div>
    </div>
  );
}
