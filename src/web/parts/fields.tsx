import { useState } from 'preact/hooks';
import { useLoad } from '../hooks.ts';
import { client, guestName, session } from '../session.ts';

export const Problem = ({ text }: { text?: string | false }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;

interface ChoiceProps {
  label: string;
  value: string;
  options: readonly string[];
  onChange(value: string): void;
}

export const Choice = ({ label, value, options, onChange }: ChoiceProps) => (
  <label>
    {label}
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  </label>
);

/** Switches a view between the server's rule sets. */
export function RulesChoice({ view, value }: { view: string; value: string }) {
  const list = useLoad(() => client.listRules({ limit: 1000 }), []).value;
  const go = (name: string) => location.replace(`#/${view}/${encodeURIComponent(name)}`);
  return (
    <Choice label="Rule set" value={value} options={list?.items.map(({ name }) => name) ?? [value]} onChange={go} />
  );
}

/** A newcomer may choose a name; a returning player is reminded of theirs. */
export function Name() {
  const [name, setName] = useState<string>();
  if (session.player)
    return (
      <p class="quiet who">
        Playing as <bdi>{session.player.name}</bdi>
      </p>
    );
  const choose = (text: string) => {
    session.chosenName = text;
    setName(text);
  };
  return (
    <label>
      Your name
      <input
        value={name ?? session.chosenName}
        placeholder={guestName}
        maxLength={32}
        autocomplete="nickname"
        onInput={(event) => choose(event.currentTarget.value)}
      />
    </label>
  );
}

export function ShareLink({ label, path }: { label: string; path: string }) {
  const link = new URL(path, client.url).href;
  const [copied, setCopied] = useState(false);
  return (
    <div class="row">
      <label>
        {label}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {/* Plain HTTP has no clipboard. There, the link selects itself when touched. */}
      {navigator.clipboard && (
        <button
          type="button"
          onClick={() =>
            navigator.clipboard.writeText(link).then(
              () => setCopied(true),
              () => {},
            )
          }
        >
          {copied ? 'Copied' : 'Copy'}
        </button>
      )}
    </div>
  );
}

export const More = ({ onClick }: { onClick?: () => void }) =>
  onClick ? (
    <button type="button" onClick={onClick}>
      Show more
    </button>
  ) : null;
