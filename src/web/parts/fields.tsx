import { useState } from 'preact/hooks';
import { client, guestName, player, typedName } from '../player.ts';
import { Action } from './controls.tsx';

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

/** A view's heading, and the choice that switches it between the server's rule sets. */
export function RulesTitle({ title, value = '', names }: { title: string; value?: string; names: string[] }) {
  const go = (name: string) => location.replace(`#/${title.toLowerCase()}/${encodeURIComponent(name)}`);
  return (
    <div class="title">
      <h1>{title}</h1>
      <Choice label="Rule set" value={value} options={names} onChange={go} />
    </div>
  );
}

/** A newcomer may choose a name; a returning player is reminded of theirs. */
export const Name = () =>
  player.value ? (
    <p class="quiet who">
      Playing as <bdi>{player.value.name}</bdi>
    </p>
  ) : (
    <label>
      Your name
      <input
        value={typedName.value}
        placeholder={guestName}
        maxLength={32}
        autocomplete="nickname"
        onInput={(event) => (typedName.value = event.currentTarget.value)}
      />
    </label>
  );

export function ShareLink({ label, path }: { label: string; path: string }) {
  const link = new URL(path, client.url).href;
  const [copied, setCopied] = useState(false);
  const copy = () =>
    navigator.clipboard.writeText(link).then(
      () => setCopied(true),
      () => {},
    );
  return (
    <div class="row">
      <label>
        {label}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {/* Plain HTTP has no clipboard. There, the link selects itself when touched. */}
      {navigator.clipboard && <Action onClick={copy}>{copied ? 'Copied' : 'Copy'}</Action>}
    </div>
  );
}
