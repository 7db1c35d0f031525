import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import { Action } from '../components/controls.tsx';
import { addGesture, changeGesture, isFull, removeGesture } from './design.ts';
import { design, edit, reading } from './draft.ts';
import { FieldFault, TextField } from './text-field.tsx';

export function GestureList() {
  const { gestures } = design.value;
  const card = useRef<HTMLElement>(null);
  /** A selector for what should have the focus once the list has been drawn again. */
  const nextFocus = useRef('');
  useLayoutEffect(() => {
    const element = nextFocus.current ? card.current?.querySelector<HTMLElement>(nextFocus.current) : undefined;
    nextFocus.current = '';
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });

  function add() {
    nextFocus.current = `[data-field="name ${gestures.length}"]`;
    edit(addGesture(design.value));
  }
  function remove(at: number) {
    if (at === gestures.length - 1) nextFocus.current = ':scope > .button';
    edit(removeGesture(design.value, at));
  }
  return (
    <section class="card" ref={card}>
      <h2>Gestures</h2>
      {gestures.length > 0 && (
        <ul class="gesture-list">
          {gestures.map((_, at) => (
            <GestureRow key={at} at={at} onRemove={() => remove(at)} />
          ))}
        </ul>
      )}
      <Action disabled={isFull(design.value)} onClick={add}>
        {isFull(design.value) ? `${MAX_OWN_GESTURES} is the most` : 'Add a gesture'}
      </Action>
    </section>
  );
}

function GestureRow({ at, onRemove }: { at: number; onRemove(): void }) {
  const { name, emoji } = design.value.gestures[at];
  return (
    <li>
      {/* There is room for one emoji, so the next that is typed takes its place. */}
      <TextField
        field={`emoji ${at}`}
        aria-label={`Emoji of gesture ${at + 1}`}
        placeholder="emoji"
        value={emoji}
        withText={(emoji) => changeGesture(design.value, at, { emoji })}
        onFocus={(event) => event.currentTarget.select()}
      />
      <TextField
        field={`name ${at}`}
        aria-label={`Name of gesture ${at + 1}`}
        placeholder="name"
        value={name}
        withText={(name) => changeGesture(design.value, at, { name })}
      />
      <Action aria-label={`Remove ${reading.value.mended.gestures[at].name}`} onClick={onRemove}>
        ×
      </Action>
      <FieldFault field={`name ${at}`} />
      <FieldFault field={`emoji ${at}`} />
    </li>
  );
}
