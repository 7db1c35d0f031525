import { Lanes } from '../../scheduling/lanes.ts';
import type { SocketRow } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { type MatchRecord, playersOf, seatOf } from '../match/record.ts';
import type { FanOut } from './fan-out.ts';

/** In place of a match's id, for a socket that follows all of a player's matches. */
export const ALL_MATCHES = '';

/** The sockets that one player has on this node, either for one match or for all. */
interface Sockets {
  row: SocketRow;
  open: number;
  /** Whether the row is known to be in the database. */
  isStored: boolean;
  /** When the player was last seen, from the closing of the last socket until their absence has been stored. */
  unstoredAbsence?: number;
  /** Rises whenever a write of the row that is under way may have become the wrong one. */
  revision: number;
}

const keyOf = (player: string, match: string) => (match === ALL_MATCHES ? player : `${player} ${match}`);

/**
 * Who has a socket on this node. When a player's last one closes, an absence starts in their matches. A node that
 * still has one of their sockets hears of that and ends the absence, before anybody is shown it.
 *
 * A node that dies sees no socket close. So each also keeps a row for its players in `throwdown_sockets`, from which
 * the nodes that outlive it start their absences.
 */
export class Presence {
  readonly #sockets = new Map<string, Sockets>();
  /** Those whose row does not match the truth yet. */
  readonly #outOfStep = new Set<Sockets>();
  readonly #rowWrites = new Lanes();
  /** The absences that are being ended. When a room comes back together, each would otherwise be ended once for each. */
  readonly #beingEnded = new Set<string>();
  #isShuttingDown = false;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly fanOut: FanOut,
    /** The id under which this node keeps its rows. */
    readonly node: string,
  ) {
    fanOut.on('shown', ({ match }) => this.#endFalseAbsences(match));
  }

  get hasRows(): boolean {
    return this.#sockets.size > 0;
  }

  /** A socket has said hello. This never fails: a row that cannot be stored now is stored later. */
  async arrive(player: string, match: string): Promise<void> {
    const key = keyOf(player, match);
    const row = { node: this.node, player_id: player, match_id: match };
    const sockets = this.#sockets.get(key) ?? { row, open: 0, isStored: false, revision: 0 };
    this.#sockets.set(key, sockets);
    sockets.open++;
    sockets.revision++;
    sockets.unstoredAbsence = undefined;
    if (!sockets.isStored) await this.#bringIntoStep(sockets).catch(() => {});
  }

  /** A socket has closed. Call this while the fan-out still follows the player, so that their matches are known. */
  depart(player: string, match: string, lastSeenAt: number): void {
    const sockets = this.#sockets.get(keyOf(player, match));
    // The rows of a node that is shutting down stay, and the other nodes, or the next run, start the absences.
    if (!sockets || this.#isShuttingDown || --sockets.open > 0) return;
    const revision = ++sockets.revision;
    sockets.unstoredAbsence = lastSeenAt;
    // The row is deleted a moment later, so a page that reloads costs no write. That also retries a failed absence.
    this.#outOfStep.add(sockets);
    const noteStored = () => {
      if (sockets.revision === revision) sockets.unstoredAbsence = undefined;
    };
    const matches = match === ALL_MATCHES ? [...this.fanOut.matchesShownTo(player)] : [match];
    Promise.all(matches.map((id) => this.startAbsence(id, player, lastSeenAt, lastSeenAt))).then(noteStored, () => {});
  }

  /**
   * It does nothing if the player has a socket here that follows the match. The absence counts from `since`, if that is
   * given. Leave it out for a socket that the server has lost, since its player needs time to come back.
   */
  async startAbsence(match: string, player: string, lastSeenAt: number, since?: number): Promise<void> {
    if (!this.#isHere(player, match))
      await this.ledger.submit({ type: 'start-absence', match, absent: player, lastSeenAt, since });
  }

  /** Starts the absences that a socket's closing stands for, and deletes its row. */
  async closeRow(row: SocketRow, lastSeenAt: number): Promise<void> {
    await this.#startAbsences(row, lastSeenAt);
    await this.ledger.submit({ type: 'note-socket', row, isOpen: false });
  }

  /** For when another node may have deleted this one's rows, or a failover has lost them. */
  storeRowsAgain(): void {
    for (const sockets of this.#sockets.values()) {
      sockets.isStored = false;
      sockets.revision++;
      this.#outOfStep.add(sockets);
    }
  }

  /** Another node that took this one for dead may have deleted rows at any time, even after they were stored again. */
  async storeRowsAgainIfAnyIsLost(): Promise<void> {
    const stored = [...this.#sockets.values()].filter(({ isStored }) => isStored);
    if (stored.length === 0) return;
    const revisions = stored.map(({ revision }) => revision);
    const [{ count }] = await this.store.nodes.countSocketsOn(this.node);
    // A socket that has closed meanwhile may have lost its row rightly.
    const expected = stored.filter(({ revision, isStored }, at) => isStored && revision === revisions[at]);
    if (count < expected.length) this.storeRowsAgain();
  }

  async bringRowsIntoStep(): Promise<void> {
    await Promise.all([...this.#outOfStep].map((sockets) => this.#bringIntoStep(sockets)));
  }

  shutDown(): void {
    this.#isShuttingDown = true;
  }

  #bringIntoStep(sockets: Sockets): Promise<void> {
    const { row } = sockets;
    const key = keyOf(row.player_id, row.match_id);
    this.#outOfStep.add(sockets);
    return this.#rowWrites.run(key, async () => {
      const { revision, unstoredAbsence } = sockets;
      const isOpen = sockets.open > 0;
      if (!isOpen) sockets.isStored = false;
      if (unstoredAbsence !== undefined) await this.#startAbsences(row, unstoredAbsence);
      if (!sockets.isStored) await this.ledger.submit({ type: 'note-socket', row, isOpen });
      if (sockets.revision !== revision) return;

      sockets.isStored = isOpen;
      this.#outOfStep.delete(sockets);
      if (!isOpen && this.#sockets.get(key) === sockets) this.#sockets.delete(key);
    });
  }

  async #startAbsences({ player_id: player, match_id: match }: SocketRow, lastSeenAt: number): Promise<void> {
    const open = await this.store.matches.idsOpenTo(player);
    const followed = open.filter(({ id }) => match === ALL_MATCHES || id === match);
    await Promise.all(followed.map(({ id }) => this.startAbsence(id, player, lastSeenAt)));
  }

  /** Ends the absence of anyone who has a socket here: the one that closed was on another node, or an earlier one. */
  #endFalseAbsences(match: MatchRecord): void {
    if (match.status === 'finished' || match.absences.every((absence) => absence === null)) return;
    for (const [at, player] of playersOf(match).entries()) {
      if (match.absences[at] && this.#isHere(player, match.id)) this.#endAbsence(match.id, player);
    }
  }

  async #endAbsence(match: string, player: string): Promise<void> {
    const key = keyOf(player, match);
    if (this.#beingEnded.has(key)) return;
    this.#beingEnded.add(key);
    // If this fails, the match's next change brings another try.
    const answer = await this.ledger.submit({ type: 'read', match, player }).catch(() => undefined);
    this.#beingEnded.delete(key);
    // A later command of the same batch may have started another, whose announcement has been passed over here.
    const seat = answer && seatOf(answer.match, player);
    if (seat && answer.match.absences[seat - 1] && this.#isHere(player, match)) this.#endAbsence(match, player);
  }

  #isHere(player: string, match: string): boolean {
    const hasOpen = (key: string) => (this.#sockets.get(key)?.open ?? 0) > 0;
    return hasOpen(keyOf(player, ALL_MATCHES)) || hasOpen(keyOf(player, match));
  }
}
