import type { MatchView } from '../../backend/backend.ts';

/** How many matches that are over may pile up before they are forgotten. */
const MOST_KEPT_OVER = 8;

/**
 * The newest view that a player's socket has been given of each match, so that it never sends an older one.
 *
 * News comes in order, but an answer can be overtaken by news while it is on its way. So a match that is over is
 * forgotten only once every request that was under way when it ended has been answered.
 */
export class ShownMatches {
  readonly #views = new Map<string, MatchView>();
  /** The matches that are over, oldest first, each with the number of the last request that had arrived by then. */
  #over: { view: MatchView; lastRequest: number }[] = [];
  #requestsArrived = 0;
  /** The numbers of the requests that are under way, oldest first. */
  readonly #underWay: number[] = [];

  newest(match: string): MatchView | undefined {
    return this.#views.get(match);
  }

  all(): Iterable<MatchView> {
    return this.#views.values();
  }

  /** `isOver` says that the player will get no more news of it in the ordinary course of play. */
  keep(view: MatchView, isOver: boolean): void {
    this.#views.set(view.id, view);
    if (!isOver) return;
    this.#over.push({ view, lastRequest: this.#requestsArrived });
    if (this.#over.length > MOST_KEPT_OVER) this.#forgetOver();
  }

  /** Gives the request's number, for `endRequest`. */
  beginRequest(): number {
    this.#underWay.push(++this.#requestsArrived);
    return this.#requestsArrived;
  }

  endRequest(request: number): void {
    this.#underWay.splice(this.#underWay.indexOf(request), 1);
  }

  #forgetOver(): void {
    const oldestUnderWay = this.#underWay[0] ?? Infinity;
    const stillNeeded = this.#over.filter(({ lastRequest }) => lastRequest >= oldestUnderWay);
    if (stillNeeded.length === this.#over.length) return;
    const needed = new Set(stillNeeded.map(({ view }) => view.id));
    for (const { view } of this.#over) {
      // A player who has left a group may have joined it again.
      const isNewest = this.#views.get(view.id) === view;
      if (isNewest && !needed.has(view.id)) this.#views.delete(view.id);
    }
    this.#over = stillNeeded;
  }
}
