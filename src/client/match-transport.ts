import type { Match, ServerFrame } from '../protocol/types.ts';
import { Channel, type LiveOptions } from './channel.ts';
import type { Client } from './client.ts';
import type { Feed, Transport } from './live.ts';

/** Changes arrive on the match's own socket, and moves go by HTTP, where each gets its own answer. */
export function overMatchSocket(client: Client, id: string, feed: Feed, options: LiveOptions = {}): Transport {
  /** Whether the server has said that the token holds no seat. */
  let isUnseated = false;
  let hasStarted = false;

  function hello(): void {
    isUnseated = false;
    if (client.token) channel.send({ type: 'hello', token: client.token });
  }

  function note(match: Match): Match {
    // The open seat has just been taken, perhaps with this very token.
    if (isUnseated && match.round > 0 && !hasStarted) hello();
    hasStarted ||= match.round > 0;
    return match;
  }

  function hear(frame: ServerFrame): void {
    feed.setOnline(true);
    if (frame.type === 'match') {
      const match = note(frame.match);
      // Until a hello is answered, frames show a watcher's view, which a player must not be given.
      if (match.you || !client.token || isUnseated) feed.take(match);
    } else if (frame.type === 'error') {
      isUnseated = frame.code === 'not-a-player';
      feed.refresh();
      // The hello has failed for some other reason. If HTTP finds nothing wrong for good, it is worth another try.
      if (!isUnseated) feed.pause(1).then(hello);
    }
  }

  // When it drops, HTTP can say why, and keeps the match going where a proxy allows no sockets at all.
  const listener = { opened: hello, frame: hear, dropped: feed.refresh };
  const channel = new Channel(new URL(`v1/matches/${encodeURIComponent(id)}/socket`, client.url), options, listener);
  return {
    read: () => client.match(id).then(note),
    move: (round, gesture) => client.move(id, round, gesture),
    close: () => channel.close(),
  };
}
