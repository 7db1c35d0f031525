// The design that this browser is working on. It outlives a reload with its history, and is the same in every tab.
import { computed } from '@preact/signals';
import { builtIn } from '../../core/built-in.ts';
import { Stored } from '../state/storage.ts';
import type { Design } from './design.ts';
import { variantOf } from './file.ts';
import { amend, type History, record, salvage } from './history.ts';
import { type Field, read } from './reading.ts';

const FIRST = variantOf(builtIn('classic'));
const stored = new Stored<unknown>('design', null);

export const history = computed(() => salvage(stored.value, FIRST));
export const design = computed(() => history.value.present);
export const reading = computed(() => read(design.value));

/** The field that made the latest step, and what it made. Any other change, in any tab, ends that step. */
let typing: { field: Field; made: Design } | undefined;

export function travel(step: (history: History) => History): void {
  typing = undefined;
  stored.value = step(history.value);
}

export const edit = (next: Design): void => travel((history) => record(history, next));

/** Whatever is typed in one visit to a field is one step. */
export function type(field: Field, next: Design): void {
  const goesOn = typing?.field === field && typing.made === design.value;
  travel((history) => (goesOn ? amend : record)(history, next));
  typing = { field, made: next };
}

export function stopTyping(): void {
  typing = undefined;
}
