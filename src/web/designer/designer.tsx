// The designer's screen. This folder is one part of the page's script, with the reader and the analysis in it.
import { computed } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Action } from '../components/controls.tsx';
import { Analysis } from '../components/study.tsx';
import { HostScreen } from '../screens/host.tsx';
import { readChoices } from '../state/choices.ts';
import { takesOwnRules } from '../state/server.ts';
import type { Design } from './design.ts';
import { design, history, reading, travel } from './draft.ts';
import { Fairness } from './fairness.tsx';
import { GestureList } from './gesture-list.tsx';
import { redo, undo } from './history.ts';
import { KeepIt } from './keep-it.tsx';
import { Pairs } from './pairs.tsx';
import { ownRulesOfDraft, PlayIt } from './play-it.tsx';
import { nameClash } from './reading.ts';
import { Opening, StartFrom } from './start.tsx';
import { FieldFault, TextField } from './text-field.tsx';
import { verdictOn } from './verdict.ts';

const verdict = computed(() => reading.value.rules && verdictOn(design.value, reading.value.rules));

/** `argument` is what follows `#/design/`. */
export function Designer({ argument }: { argument?: string }) {
  const [hasReplaced, setReplaced] = useState(false);
  const isHosting = argument === 'winner' || argument === 'loser';
  if (isHosting && takesOwnRules) return <HostScreen pick={argument} ownRules={ownRulesOfDraft} />;
  if (!argument || isHosting) return <Editor hasReplaced={hasReplaced} />;
  return <Opening key={argument} source={argument} onOpened={() => setReplaced(history.value.past.length > 0)} />;
}

function Editor({ hasReplaced }: { hasReplaced: boolean }) {
  const { rules } = reading.value;
  return (
    <div class="designer">
      <h1>Design a game</h1>
      {hasReplaced && <p class="quiet">You have opened a copy. Undo leads back to the draft that you had before.</p>}
      <StartFrom />
      <Bar />
      <div class="columns">
        <div class="column">
          <GestureList />
          {rules && <Pairs rules={rules} />}
        </div>
        <div class="column insight">
          {verdict.value && <Fairness verdict={verdict.value} />}
          {rules && <Analysis rules={rules} />}
        </div>
        <div class="column">
          <Naming />
          <PlayIt />
          <KeepIt />
        </div>
      </div>
    </div>
  );
}

/** A text field keeps these keys for itself. */
function undoByKey(event: KeyboardEvent): void {
  const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z';
  if (!isUndoKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  travel(event.shiftKey ? redo : undo);
}

/** It stays in view, so that the effect of an edit can be seen, and taken back, from anywhere in a long list. */
function Bar() {
  const { past, future } = history.value;
  useLayoutEffect(() => {
    addEventListener('keydown', undoByKey);
    return () => removeEventListener('keydown', undoByKey);
  }, []);
  const isFair = verdict.value?.isFair;
  return (
    <div class="design-bar">
      <strong class={isFair ? 'fair' : undefined} role="status">
        {isFair === undefined ? 'No game' : isFair ? '✓ Fair' : 'Not fair'}
      </strong>
      <Action disabled={past.length === 0} onClick={() => travel(undo)}>
        Undo
      </Action>
      <Action disabled={future.length === 0} onClick={() => travel(redo)}>
        Redo
      </Action>
    </div>
  );
}

function Naming() {
  const { name, description } = design.value;
  const clash = takesOwnRules ? nameClash(name, readChoices().names) : undefined;
  const changed = (change: Partial<Design>) => ({ ...design.value, ...change });
  return (
    <section class="card">
      <h2>Name it</h2>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the text field is an input. */}
      <label>
        Name of the game
        <TextField field="name" value={name} fault={clash} withText={(name) => changed({ name })} />
      </label>
      <FieldFault field="name" fault={clash} />
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the text field is an input. */}
      <label>
        Description, if you like
        <TextField field="description" value={description} withText={(description) => changed({ description })} />
      </label>
      <FieldFault field="description" />
    </section>
  );
}
