// The ways in which another game takes the draft's place. Each is one step, which Undo takes back.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { RuleSet } from '../../client/index.ts';
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import type { Rules } from '../../core/rules.ts';
import { servedRules } from '../../core/served.ts';
import { Action, Problem } from '../components/controls.tsx';
import { Choice } from '../components/fields.tsx';
import { useAction, useLoad } from '../hooks.ts';
import { offeredRuleSet, readChoices } from '../state/choices.ts';
import { asAnyone } from '../state/session.ts';
import { PageRefusal } from '../words/problems.ts';
import { type Design, NOTHING } from './design.ts';
import { edit } from './draft.ts';
import { designOf, variantOf } from './file.ts';
import { fromLink } from './link.ts';

function smallRules(served: RuleSet): Rules {
  if (served.gestures.length <= MAX_OWN_GESTURES) return servedRules(served);
  throw new PageRefusal(`That game has more than the ${MAX_OWN_GESTURES} gestures that the designer takes.`);
}

const variantOfServed = async (name: string): Promise<Design> =>
  variantOf(smallRules(await asAnyone((client) => client.rules(name))));

/** `source` is what follows `#/design/`: `rules:NAME`, `match:ID`, or a design itself. */
async function designAt(source: string): Promise<Design> {
  const [, kind, name] = /^(rules|match):(.+)/.exec(source) ?? [];
  if (kind === 'rules') return variantOfServed(name);
  if (kind === 'match') return designOf(smallRules(await asAnyone((client) => client.matchRules(name))));
  return fromLink(source);
}

/** Opens what an address names, and then leaves that address, so that a reload does not open it over later edits. */
export function Opening({ source, onOpened }: { source: string; onOpened(): void }) {
  const { value: opened, problem } = useLoad(() => designAt(source), [], { isFixed: true });
  useLayoutEffect(() => {
    if (!opened) return;
    edit(opened);
    onOpened();
    location.replace('#/design');
  }, [opened]);
  if (!problem) return <h1 class="caption">Opening the design…</h1>;
  return (
    <section class="card narrow">
      <h1>This design does not open</h1>
      <Problem text={problem} />
      <p>Your own draft is as you left it.</p>
      <Action primary href="#/design">
        Go to my draft
      </Action>
    </section>
  );
}

export function StartFrom() {
  const isSmall = (name: string) => (offeredRuleSet(name)?.gestures.length ?? 0) <= MAX_OWN_GESTURES;
  const names = readChoices().names.filter(isSmall);
  const [name, setName] = useState('');
  const { run, busy } = useAction(name);
  const start = () => run(async () => edit(name ? await variantOfServed(name) : NOTHING));
  return (
    <div class="row">
      <Choice label="Start again from" value={name} options={names} blank="nothing" onChange={setName} />
      <Action busy={busy} onClick={start}>
        Start
      </Action>
    </div>
  );
}
