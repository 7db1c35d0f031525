import { LRUCache } from 'lru-cache';
import { judgeRound } from '../../core/match.ts';
import type * as wire from '../../protocol/types.ts';
import { OWN_NAME } from '../../rulefile/read.ts';
import type { MatchCommand } from '../commands/match.ts';
import { OFFER_MS } from '../commands/new-match.ts';
import type { PairingCommand } from '../commands/pairing.ts';
import type { Quick } from '../commands/quick-match.ts';
import { botNamed, type House } from '../house/house.ts';
import { readInvite } from '../ids.ts';
import type { Committed, Ledger } from '../ledger/ledger.ts';
import type { Sources } from '../ledger/working-set.ts';
import type { SeatBot, SimpleAction } from '../match/decide.ts';
import { botOf, type MatchRecord, seatOf, waitingQueue } from '../match/record.ts';
import { readRounds } from '../match/stored-rounds.ts';
import type { Player } from '../players/directory.ts';
import { NOBODY } from '../players/player.ts';
import { readOwnRules } from '../rules/own.ts';
import { type AskedSettings, markRequest, quickSettingsOf, rematchSettingsOf, settingsOf } from '../settings/match.ts';
import { showRound } from '../views/match.ts';
import { MatchView } from '../views/match-view.ts';
import { showRules } from '../views/rules.ts';
import { type MatchReader, type Page, readCountedPage, readMatchPage, readPlayersIn, SEATS_A_PAGE } from './paging.ts';

/** What players and watchers can do with matches, other than move. A request becomes a command, and its answer a view. */
export class Matches {
  /** The ids of the matches that this node has made, by invite code. It saves a query when a friend joins. A group's code is not kept, since it moves on. */
  readonly #invites = new LRUCache<string, string>({ max: 5000 });

  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly house: House,
  ) {}

  async create(player: Player, asked: wire.NewMatch): Promise<MatchView> {
    const { catalog, publisher, store } = this.sources;
    if (asked.ownRules == null) return this.#create(player, asked, settingsOf(catalog, asked));
    const own = await readOwnRules(player.id, asked.ownRules);
    // Another node may have just published a rule set with its name.
    if (store.peers && own.rules.name !== OWN_NAME) await publisher.refresh();
    return catalog.whileBrought(own, () => this.#create(player, asked, settingsOf(catalog, asked, own)));
  }

  async #create(player: Player, asked: wire.NewMatch, settings: AskedSettings): Promise<MatchView> {
    const botName = asked.bot == null ? undefined : botNamed(asked.bot);
    const opponent = asked.opponent ?? undefined;
    const waitMs = asked.waitSeconds ? asked.waitSeconds * 1000 : OFFER_MS;
    const hostPlays = asked.hostPlays ?? true;
    // The mark of a request that has no newer field must stay as it is stored.
    const more = hostPlays ? [botName, opponent, waitMs] : [botName, opponent, waitMs, hostPlays];
    const request = markRequest(player.id, asked.requestId, settings, more);
    const { match, view } = await this.#withBot(botName, settings, (bot) =>
      this.#submit({ type: 'create', player: player.id, settings, bot, opponent, hostPlays, waitMs, request }, player),
    );
    if (match.origin.kind === 'invite' && !asked.pick) this.#invites.set(match.origin.code, match.id);
    return view;
  }

  async quick(player: Player, asked: wire.QuickMatch): Promise<MatchView> {
    const { catalog, publisher } = this.sources;
    const mayBePublished = asked.rules == null ? asked.pool != null : !catalog.isFixed(asked.rules);
    if (mayBePublished) await publisher.refreshIfShared();
    const { settings, queue } = quickSettingsOf(catalog, asked);
    return (
      await this.#submit({ type: 'quick', player: player.id, settings, queue, pool: asked.pool ?? null, asked }, player)
    ).view;
  }

  async rematch(player: Player, of: string): Promise<MatchView> {
    const old = await this.#readRecord(player, of);
    const settings = rematchSettingsOf(this.sources.catalog, old);
    const botName = seatOf(old, player.id) ? botOf(old) : null;
    const { view } = await this.#withBot(botName, settings, (bot) =>
      this.#submit({ type: 'rematch', player: player.id, settings, bot, of }, player),
    );
    return view;
  }

  /** Does something that needs no more than a player and a match. */
  async act(type: SimpleAction, player: Player, match: string): Promise<MatchView> {
    return (await this.#submit({ type, player: player.id, match }, player)).view;
  }

  async join(player: Player, match: string, canShowGroup = false): Promise<MatchView> {
    return (await this.#submit({ type: 'join', player: player.id, match, canShowGroup }, player)).view;
  }

  /** For the host of a group. */
  async remove(player: Player, match: string, removed: string): Promise<MatchView> {
    return (await this.#submit({ type: 'remove', player: player.id, match, removed }, player)).view;
  }

  async hurry(player: Player, match: string, round: number): Promise<MatchView> {
    return (await this.#submit({ type: 'hurry', player: player.id, match, round }, player)).view;
  }

  /** Like any request, a read shows that its player is there. */
  async read(player: Player | undefined, match: string): Promise<MatchView> {
    return (await this.#submit({ type: 'read', player: player?.id, match }, player)).view;
  }

  async preview(player: Player | undefined, match: string): Promise<MatchView> {
    return (await this.#submit({ type: 'preview', player: player?.id, match }, player)).view;
  }

  /** The id of the match that a code invites to, if any. */
  async idWithInvite(typed: string): Promise<string | undefined> {
    const code = readInvite(typed);
    // Through the ledger, the look-up shares a batch's query, and leaves the match in the cache for the join.
    return this.#invites.get(code) ?? (await this.ledger.submit({ type: 'find-invite', code }))?.match.id;
  }

  list(player: Player, statuses: readonly wire.Status[], page: Page): Promise<wire.List<wire.Match>> {
    return this.#list(player, page, (after, most) => this.sources.store.matches.page(player.id, statuses, after, most));
  }

  listChallenges(player: Player, page: Page): Promise<wire.List<wire.Match>> {
    return this.#list(player, page, (after, most) =>
      this.sources.store.matches.pageReservedFor(player.id, after, most),
    );
  }

  async rules(player: Player | undefined, id: string): Promise<wire.RuleSet> {
    const { rulesId } = await this.#readRecord(player, id);
    return showRules(await this.sources.catalog.byId(rulesId));
  }

  async rounds(player: Player | undefined, id: string, page: Page): Promise<wire.List<wire.Round>> {
    const { store, catalog } = this.sources;
    const match = await this.#readRecord(player, id);
    const rules = await catalog.byId(match.rulesId);
    const seats = match.seats.length;
    const limit = Math.min(page.limit, Math.floor(SEATS_A_PAGE / seats));
    return readCountedPage({ ...page, limit }, async (skip, most) => {
      const rounds = await readRounds(store, match, skip, most);
      return rounds.map((brief, at) => {
        const judged = judgeRound(rules, match.state.format, skip + at + 1, brief.slice(0, seats));
        return showRound({ ...judged, salt: brief[seats] ?? null });
      });
    });
  }

  async #list(player: Player, page: Page, readRows: MatchReader): Promise<wire.List<wire.Match>> {
    const { directory, now } = this.sources;
    const { items, next } = await readMatchPage(page, readRows);
    const identities = await readPlayersIn(items, (id) => directory.identity(id));
    const identityOf = (id: string) => identities.get(id) ?? NOBODY;
    // Listing a place in the queue renews it, as reading it does.
    const viewOf = (match: MatchRecord) =>
      waitingQueue(match) ? this.read(player, match.id) : new MatchView(match, identityOf);
    const views = await Promise.all(items.map(viewOf));
    return { items: views.map((view) => view.shownTo(player.id, now())), next };
  }

  async #readRecord(player: Player | undefined, match: string): Promise<MatchRecord> {
    return (await this.#submit({ type: 'read', player: player?.id, match }, player)).match;
  }

  #submit(command: MatchCommand | PairingCommand | Quick, player: Player | undefined): Promise<Committed> {
    return this.ledger.submit(command, { sender: player && { player, receivedAt: this.sources.now() } });
  }

  /** Makes a match by `create`, which is given the bot's seating if there is a bot, and rules for it to play by. */
  #withBot(
    name: string | null | undefined,
    { rulesId, format }: AskedSettings,
    create: (bot: SeatBot | null) => Promise<Committed>,
  ): Promise<Committed> {
    if (name == null || rulesId === null) return create(null);
    return this.sources.catalog.byId(rulesId).then((rules) => this.house.seat(name, rules, format, create));
  }
}
