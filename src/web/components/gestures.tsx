import { useRef, useState } from 'preact/hooks';
import type { RuleSummary } from '../../client/index.ts';
import { emojiOf } from '../../core/display.ts';
import { keyOf, tidy } from '../../core/names.ts';
import { DOUBLE_TAP_MS, GLANCE_MS, gesturesRest } from '../state/slips.ts';
import { moveFocus, searchText, useHandOver, useRoomKeptClear } from './gestures-layout.ts';
import { Hand } from './hand.tsx';

const SEARCH_FROM = 13;

interface Props {
  rules: RuleSummary;
  /** The gesture that was picked last, while its round is undecided. */
  played?: string | null;
  isLocked: boolean;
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

export function Gestures({ rules, played, isLocked, onPick }: Props) {
  const { gestures, emoji } = rules;
  const search = searchText.value;
  const [focused, setFocused] = useState<string>();
  const picker = useRef<HTMLDivElement>(null);
  useHandOver(picker);
  useRoomKeptClear(picker);

  const isMany = gestures.length >= SEARCH_FROM;
  const { found, isDecisive } = find(rules, search);
  const tabStop = focused && found.includes(focused) ? focused : found[0];

  function pick(gesture: string) {
    searchText.value = '';
    onPick(gesture);
  }
  function onTap(click: MouseEvent, gesture: string) {
    if (isLocked || gesturesRest.covers(click)) return;
    // The rest counts from the tap and not from the reveal, so a slow network does not lengthen it. It is longer after
    // a search, since clearing that puts another gesture under the finger.
    gesturesRest.start(search ? GLANCE_MS : DOUBLE_TAP_MS, click.timeStamp);
    pick(gesture);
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
      <div class={`gestures ${sizeOf(gestures)}`} role="toolbar" aria-label="Gestures" onKeyDown={moveFocus}>
        {found.map((gesture) => (
          <button
            key={gesture}
            type="button"
            class={gesture === played ? 'played' : undefined}
            aria-disabled={isLocked || gesturesRest.isOn.value}
            tabIndex={isMany && gesture !== tabStop ? -1 : 0}
            onFocus={() => setFocused(gesture)}
            onClick={(click) => onTap(click, gesture)}
          >
            <Hand gesture={gesture} emoji={emoji} />
            {gesture}
          </button>
        ))}
        {search && found.length === 0 && <p class="quiet">No gesture has that in its name.</p>}
      </div>
    </div>
  );
}
