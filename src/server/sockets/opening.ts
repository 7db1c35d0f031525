import type { Duplex } from 'node:stream';
import type { Backend, MatchView, Subscriber } from '../../backend/backend.ts';

/** Watches a match from before it is read until its WebSocket has opened, so that no change falls between the two. */
export class Opening implements Subscriber {
  newest!: MatchView;

  /** Refuses if there is no such match. It ends by itself if the connection closes first. */
  static async begin(backend: Backend, match: string, connection: Duplex): Promise<Opening> {
    const opening = new Opening(backend, match, connection);
    backend.live.watch(match, opening);
    connection.once('close', opening.end);
    try {
      opening.show(await backend.matches.read(undefined, match));
      return opening;
    } finally {
      if (!opening.newest || connection.destroyed) opening.end();
    }
  }

  private constructor(
    private readonly backend: Backend,
    private readonly match: string,
    private readonly connection: Duplex,
  ) {}

  show(view: MatchView): void {
    if (view.version >= (this.newest?.version ?? 0)) this.newest = view;
  }

  readonly end = (): void => {
    this.connection.off('close', this.end);
    this.backend.live.unwatch(this.match, this);
  };
}
