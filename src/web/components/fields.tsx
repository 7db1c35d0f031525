import type { FunctionComponent } from 'preact';
import { lengthOf } from '../../core/format.ts';
import { bots, choices, FORMATS, readBot, readChoices, remember } from '../state/choices.ts';
import { guestName, player, typedName } from '../state/player.ts';
import { Problem } from './controls.tsx';

interface ChoiceProps {
  label: string;
  value: string;
  options: readonly string[];
  onChange(value: string): void;
  /** What the empty option is called, if there is one. */
  blank?: string;
}

export const Choice = ({ label, value, options, onChange, blank }: ChoiceProps) => (
  <label>
    {label}
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {!options.includes(value) && !blank && <option value={value}>{value}</option>}
      {blank && <option value="">{blank}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  </label>
);

export const BotAndLength = () => (
  <>
    <Choice
      label="Bot"
      value={readBot().name}
      options={bots.loaded.value?.map(({ name }) => name) ?? []}
      onChange={(bot) => remember('bot', bot)}
    />
    <Choice
      label="Match length"
      value={choices.value.length}
      options={FORMATS.map(lengthOf)}
      onChange={(length) => remember('length', length)}
    />
  </>
);

interface RuleSetScreenProps {
  title: string;
  /** The rule set that the address names. Without one, it is the one last chosen. */
  name?: string;
  Body: FunctionComponent<{ rules: string }>;
}

/** A screen about one rule set, under a heading and the choice that switches it to another. */
export function RuleSetScreen({ title, name, Body }: RuleSetScreenProps) {
  const { names, chosen, problem } = readChoices();
  const rules = name ?? chosen?.name;
  const go = (name: string) => location.replace(`#/${title.toLowerCase()}/${encodeURIComponent(name)}`);
  return (
    <>
      <div class="title">
        <h1>{title}</h1>
        <Choice label="Rule set" value={rules ?? ''} options={names} onChange={go} />
      </div>
      {rules ? <Body key={rules} rules={rules} /> : <Problem text={problem} />}
    </>
  );
}

/** A newcomer may choose a name; a returning player is reminded of theirs. */
export const Name = () =>
  player.value ? (
    <p class="quiet who">
      Playing as <bdi>{player.value.name}</bdi>
    </p>
  ) : (
    <NameField value={typedName.value} placeholder={guestName.value} onInput={(name) => (typedName.value = name)} />
  );

export const NameField = ({
  onInput,
  ...shown
}: {
  value: string;
  placeholder?: string;
  onInput(name: string): void;
}) => (
  <label>
    Your name
    <input {...shown} maxLength={32} autocomplete="nickname" onInput={(event) => onInput(event.currentTarget.value)} />
  </label>
);

export const SignUpClosed = () => (
  <p>Sign-up is closed on this server: its players come through its own game. You can still watch matches here.</p>
);
