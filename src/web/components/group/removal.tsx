import { useRef, useState } from 'preact/hooks';
import { allSeats } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { bareName } from '../../../client/names.ts';
import { useAction } from '../../hooks.ts';
import { asPlayer } from '../../state/session.ts';
import { nameOfSeat } from '../../words/names.ts';
import { Confirm, More } from '../controls.tsx';
import { Person } from '../person.tsx';
import { SteadyRow, useSteadyList } from '../steady-list.tsx';

const PAGE = 30;

/** Finds one guest among all of them. The room may be looking, so nothing of a name stays once it is removed. */
export function Removal({ match }: { match: Match }) {
  const [search, setSearch] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const { run, busy } = useAction();
  async function remove(player: string) {
    await asPlayer((session) => session.cancel(match.id, { player }));
    setSearch('');
    if (!matchMedia('(pointer: coarse)').matches) field.current?.focus({ preventScroll: true });
  }
  return (
    <section class="card">
      <h2>Remove someone</h2>
      <label>
        Find by name
        <input
          ref={field}
          type="search"
          value={search}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      <Found key={search} match={match} search={search} busy={busy} onRemove={(player) => run(() => remove(player))} />
    </section>
  );
}

function isFoundBy(search: string, name: string): boolean {
  const letters = bareName(search);
  return letters ? bareName(name).includes(letters) : name.includes(search.trim());
}

interface FoundProps {
  match: Match;
  search: string;
  busy: boolean;
  onRemove(player: string): void;
}

function Found({ match, search, busy, onRemove }: FoundProps) {
  const [most, setMost] = useState(PAGE);
  const guests = allSeats(match).filter((seat) => seat > 1 && !match.seats[seat - 1].removed);
  const found = search ? guests.filter((seat) => isFoundBy(search, nameOfSeat(match, seat))) : guests;
  const slots = useSteadyList(found, (seat) => match.seats[seat - 1].id ?? '');
  return (
    <div class="found">
      <ul>
        {slots.slice(0, most).map(({ key: player, item: seat }) => (
          <SteadyRow key={player} className="guest">
            {seat && (
              <Confirm
                labels={['Remove', 'Keep', 'Yes, remove']}
                askLabel={`Remove ${nameOfSeat(match, seat)}`}
                warning={
                  <>
                    <Person match={match} seat={seat} /> cannot come back.
                  </>
                }
                busy={busy}
                onConfirm={() => onRemove(player)}
              >
                <Person match={match} seat={seat} />
              </Confirm>
            )}
          </SteadyRow>
        ))}
      </ul>
      {slots.length === 0 && <p class="quiet">{search ? 'Nobody here has that name.' : 'There are no guests.'}</p>}
      {slots.length > most && <More onClick={() => setMost(most + 2 * PAGE)} />}
    </div>
  );
}
