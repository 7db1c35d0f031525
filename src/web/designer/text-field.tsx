import { type Design, MOST_TYPED } from './design.ts';
import { reading, stopTyping, type } from './draft.ts';
import type { Field } from './reading.ts';

interface Props {
  field: Field;
  value: string;
  /** The design with this text in the field. */
  withText(text: string): Design;
  fault?: string;
  placeholder?: string;
  disabled?: boolean;
  'aria-label'?: string;
  onFocus?(event: { currentTarget: HTMLInputElement }): void;
}

const faultIdOf = (field: Field): string => `fault-${field.replaceAll(' ', '-')}`;

export const TextField = ({ field, withText, fault = reading.value.faults.get(field), ...others }: Props) => (
  <input
    {...others}
    dir="auto"
    maxLength={MOST_TYPED}
    autocomplete="off"
    autocapitalize={field === 'description' ? 'sentences' : 'none'}
    data-field={field}
    aria-invalid={fault !== undefined}
    aria-describedby={fault && faultIdOf(field)}
    onInput={(event) => type(field, withText(event.currentTarget.value))}
    onBlur={stopTyping}
  />
);

export const FieldFault = ({ field, fault = reading.value.faults.get(field) }: Pick<Props, 'field' | 'fault'>) =>
  fault ? (
    <p class="fault" id={faultIdOf(field)}>
      {fault}
    </p>
  ) : null;
