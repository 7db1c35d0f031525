import { Refusal } from '../protocol/codes.ts';
import type { NewMatch, QuickMatch } from '../protocol/types.ts';
import { type Player, type StoredMatch, statusOf } from '../store/records.ts';
import { newInvite, readInvite } from './ids.ts';
import type { Parts } from './parts.ts';
import { type Play, requireSeat } from './play.ts';
import { cancelled, changed, joined, type Origin, opened, refusal, sealed, sitter, type Terms } from './transitions.ts';
import { Turns } from './turns.ts';
import { seatOf } from './view.ts';

const FIRST_TO = 2;
const MOVE_SECONDS = 300;
const QUICK_MOVE_SECONDS = 30;

/** Null when the attempt lost a race with another writer. */
type Attempt = Promise<StoredMatch | null>;

async function untilWritten(attempt: () => Attempt): Promise<StoredMatch> {
  for (;;) {
    const match = await attempt();
    if (match) return match;
  }
}

/**
 * How matches begin. An invite, a place in the queue and a rematch offer are all waiting matches.
 * Revisions and unique indexes keep the promises; taking turns only spares one node from racing itself.
 */
export class Matchmaking {
  readonly #players = new Turns();
  readonly #queues = new Turns();

  constructor(
    private readonly parts: Parts,
    private readonly play: Play,
    private readonly mostUnfinished: number,
  ) {}

  create(player: Player, request: NewMatch): Promise<StoredMatch> {
    const terms = this.#terms(request, MOVE_SECONDS);
    const bot = request.bot == null ? null : this.parts.house.named(request.bot).name;
    return this.#seating(player, async () => {
      const match = await this.#open(player, terms, bot ? {} : { invite: newInvite() }, bot);
      return this.#save(null, match);
    });
  }

  /** The id of the match that a code invites to, if any. */
  async invited(code: string): Promise<string | undefined> {
    return (await this.parts.store.matchByInvite(readInvite(code)))?.id;
  }

  join(id: string, player: Player): Promise<StoredMatch> {
    return this.#seating(player, async () => this.#join(await this.parts.ledger.read(id), player));
  }

  quick(player: Player, request: QuickMatch): Promise<StoredMatch> {
    const { store } = this.parts;
    const terms = this.#terms(request, QUICK_MOVE_SECONDS);
    const queue = JSON.stringify([terms.rules, terms.format, terms.moveSeconds, request.pool ?? null]);
    const rated = terms.format.firstTo === FIRST_TO && terms.moveSeconds === QUICK_MOVE_SECONDS && !request.pool;
    const attempt = async (): Attempt => {
      const own = (await store.openSeats(player.id)).find((seat) => seat.queue === queue);
      if (own) return this.play.read(own.id, player);
      const waiting = await store.waitingIn(queue);
      return waiting
        ? this.#join(waiting, player)
        : this.#save(null, await this.#open(player, terms, { queue, rated }));
    };
    return this.#seating(player, () => this.#queues.take(queue, attempt));
  }

  rematch(id: string, player: Player): Promise<StoredMatch> {
    const { ledger } = this.parts;
    return this.#seating(player, async () => {
      const old = await ledger.read(id);
      const offeredBy = requireSeat(old, player);
      if (!old.state.result) throw new Refusal('not-finished', 'The match has not finished yet.');
      if (!old.seats[1]) throw new Refusal('not-started', 'The match never had an opponent.');
      if (old.rematch) {
        const offer = await ledger.read(old.rematch.id);
        // Withdrawn between the two reads, the offer no longer stands.
        return offer.state.result?.by === 'cancellation' ? null : this.#join(offer, player);
      }
      const bot = old.seats[1].kind === 'bot' ? old.seats[1].id : null;
      const match = await this.#open(player, { ...old, format: old.state.format }, { rematchOf: id }, bot);
      const pointer = changed(old, { rematch: { id: match.id, offeredBy } });
      return (await ledger.save([null, match], [old, pointer])) ? match : null;
    });
  }

  cancel(id: string, player: Player): Promise<StoredMatch> {
    return untilWritten(async () => {
      const match = await this.parts.ledger.read(id);
      requireSeat(match, player);
      if (match.seats[1]) throw new Refusal('already-started', 'Someone has joined, so the match cannot be cancelled.');
      return match.state.result ? match : this.withdraw(match);
    });
  }

  /** Cancels a waiting match, and with it the pointer to a rematch offer. */
  async withdraw(match: StoredMatch): Attempt {
    const { ledger } = this.parts;
    const after = cancelled(match);
    if (!match.rematchOf) return this.#save(match, after);
    const old = await ledger.read(match.rematchOf);
    return (await ledger.save([match, after], [old, changed(old, { rematch: null })])) ? after : null;
  }

  #terms({ rules: name, firstTo, rounds, moveSeconds }: NewMatch, defaultSeconds: number): Terms {
    const { id, rules } = this.parts.catalog.named(name ?? 'classic', 'unknown-rules');
    const format = rounds ? { rounds } : { firstTo: firstTo ?? FIRST_TO };
    return { rules: rules.name, rulesId: id, format, moveSeconds: moveSeconds ?? defaultSeconds };
  }

  #seating(player: Player, attempt: () => Attempt): Promise<StoredMatch> {
    return this.#players.take(player.id, () => untilWritten(attempt));
  }

  async #open(player: Player, terms: Terms, origin: Origin, bot: string | null = null): Promise<StoredMatch> {
    const { catalog, house, now } = this.parts;
    await this.#requireRoom(player);
    const match = opened(player, terms, origin, now());
    if (!bot) return match;
    const opening = house.opening(bot, await catalog.stored(terms.rulesId), terms.format.rounds);
    return sealed(joined(match, { kind: 'bot', id: bot, name: bot }, now()), opening);
  }

  async #join(match: StoredMatch, player: Player): Attempt {
    if (seatOf(match, player)) return match;
    if (match.seats[1]) throw new Refusal('match-full', 'Someone else has taken that seat.');
    if (statusOf(match) === 'finished') throw refusal('match-over');
    await this.#requireRoom(player);
    return this.#save(match, joined(match, sitter(player), this.parts.now()));
  }

  async #save(before: StoredMatch | null, after: StoredMatch): Attempt {
    return (await this.parts.ledger.save([before, after])) ? after : null;
  }

  async #requireRoom(player: Player): Promise<void> {
    if (this.mostUnfinished === Infinity) return;
    if ((await this.parts.store.openSeats(player.id)).length < this.mostUnfinished) return;
    throw new Refusal(
      'rate-limited',
      `You have ${this.mostUnfinished} unfinished matches; finish or cancel one first.`,
      30,
    );
  }
}
