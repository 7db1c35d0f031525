import { useAction } from '../hooks.ts';
import { enter } from '../live.ts';
import { Name, Problem } from '../parts/fields.tsx';
import { asPlayer, client } from '../session.ts';

/** Asks first: a link preview or a curious tap must not take the seat. */
export function Join({ code }: { code: string }) {
  const { run, problem } = useAction();
  const join = (event: Event) => {
    event.preventDefault();
    run(async () => enter(await asPlayer(() => client.join(code))));
  };
  return (
    <form class="card narrow" onSubmit={join}>
      <h1>You are invited</h1>
      <p>Someone is waiting to play you. Joining takes the seat and starts the clock.</p>
      <Name />
      <Problem text={problem} />
      <div class="row">
        <button type="submit" class="primary">
          Join the match
        </button>
        <a class="button" href="#/">
          Not now
        </a>
      </div>
    </form>
  );
}
