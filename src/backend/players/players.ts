import type { Refusal } from '../../protocol/codes.ts';
import type * as wire from '../../protocol/types.ts';
import type { PlayerRow, TokenRow } from '../../store/store.ts';
import { isId, newPlayerId, randomText, sha256 } from '../ids.ts';
import type { Sources } from '../ledger/draft.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { standingsOf } from '../results/standings.ts';
import { accountKey, accountOf, noSuchPlayer, type Update } from './commands.ts';
import type { Player, Sender } from './directory.ts';

const TOKEN_SECONDS = 30 * 86_400;
const PAGE = 500;

/** What can be done with players, by themselves and by the studio. */
export class Players {
  readonly #sources: Sources;
  readonly #ledger: Ledger;

  constructor(sources: Sources, ledger: Ledger) {
    [this.#sources, this.#ledger] = [sources, ledger];
  }

  recall(token: string): Player | undefined {
    return this.#sources.directory.recall(token);
  }

  identify(token: string): Promise<Player | undefined> {
    return this.#sources.directory.identify(token);
  }

  isUpToDate(player: Player): boolean {
    return this.#sources.directory.isUpToDate(player);
  }

  confirm(player: Player): Promise<void> {
    return this.#sources.directory.confirm(player);
  }

  /** Fails while the node may have missed a ban or a sign-out, and cannot find out. */
  catchUp(): Promise<void> {
    return this.#sources.directory.catchUpIfBehind();
  }

  objection(player: Player): Refusal | undefined {
    return this.#sources.directory.objection(player);
  }

  name(id: string): Promise<string> {
    return this.#sources.directory.name(id);
  }

  async signUp(name: string): Promise<wire.NewPlayer> {
    const [secret, token] = newToken(null);
    return this.#issued(
      await this.#ledger.submit({ type: 'sign-up', player: newPlayerId(), name, token }),
      secret,
      token,
    );
  }

  async signIn({ account, name, guestToken, tokenSeconds }: wire.SignIn): Promise<wire.SignedIn> {
    const { store, now } = this.#sources;
    const guest = guestToken == null ? undefined : ((await store.find.token(sha256(guestToken)))[0] ?? null);
    const expiry = now() + (tokenSeconds ?? TOKEN_SECONDS) * 1000;
    const [secret, token] = newToken(expiry);
    const row = await this.#ledger.submit({
      type: 'sign-in',
      player: newPlayerId(),
      account: accountKey(account),
      name,
      token,
      guest,
    });
    return { ...this.#issued(row, secret, token), expiresAt: new Date(expiry).toISOString() };
  }

  async profile(id: string): Promise<wire.Profile> {
    const { account, banned, ...profile } = await this.file(id);
    return profile;
  }

  /** The player as the studio sees them. */
  async file(id: string): Promise<wire.AdminPlayer> {
    const { store, directory } = this.#sources;
    const [row, standings] = isId(id) ? await Promise.all([directory.read(id), standingsOf(store, id)]) : [];
    if (!row || !standings || row.state === 'erased') throw noSuchPlayer();
    return { id, name: row.name, ...standings, account: accountOf(row), banned: row.state === 'banned' };
  }

  async withAccount(account: string): Promise<wire.List<wire.AdminPlayer>> {
    const rows = await this.#sources.store.find.account(accountKey(account));
    return { items: await Promise.all(rows.map(({ player_id }) => this.file(player_id))), next: null };
  }

  /** A player's change to themselves. */
  updateSelf(player: Player, update: Update): Promise<void> {
    return this.#update(player.id, update, { player, receivedAt: this.#sources.now() });
  }

  /** The studio's change to a player. */
  async update(player: string, update: Update): Promise<void> {
    if (!isId(player)) throw noSuchPlayer();
    await this.#update(player, update, undefined);
  }

  async #update(player: string, update: Update, sender: Sender | undefined): Promise<void> {
    const command = { ...update, type: 'update', player, byStudio: !sender } as const;
    const row = this.#sources.directory.learn(await this.#ledger.submit(command, { sender }));
    if (update.erase || update.signOut || update.banned != null) await this.#settle(row);
  }

  /** Settles changed players once more, which clears up after a race with another node, or a crash halfway. */
  async upkeep(): Promise<void> {
    const { store, directory, now } = this.#sources;
    const time = now();
    const settle = async ({ id }: { id: string }) => {
      const row = await directory.read(id);
      if (row) await this.#settle(row, time);
    };
    await Promise.all((await store.list.playersToSettle(time, PAGE)).map(settle));
    for (let more = true; more; ) {
      const expired = await store.list.tokensExpired(time, PAGE);
      if (expired.length > 0) await store.write([expired.map((row) => ({ kind: 'dropToken', row }))]);
      more = expired.length === PAGE;
    }
  }

  #issued(row: PlayerRow, secret: string, token: Pick<TokenRow, 'hash' | 'expires_at'>): wire.NewPlayer {
    const { directory } = this.#sources;
    directory.learn(row);
    directory.remember(secret, { ...token, player_id: row.id, epoch: row.epoch });
    return { id: row.id, name: row.name, token: secret };
  }

  /** Ends the matches of a player who is banned or erased, and then deals with their tokens and ratings. */
  async #settle({ id: player, state, epoch }: PlayerRow, due?: number): Promise<void> {
    const { store } = this.#sources;
    const evict = ({ id }: { id: string }) => this.#ledger.submit({ type: 'evict', match: id, player });
    for (let more = state !== 'active'; more; ) {
      more = (await Promise.all((await store.find.openMatches(player)).map(evict))).length > 0;
    }
    for (let more = true; more; ) {
      const deadTokens = (await store.list.tokensBefore(player, epoch, PAGE)).map(({ hash }) => hash);
      more = deadTokens.length === PAGE;
      await this.#ledger.submit({ type: 'settle', player, deadTokens, due: more ? undefined : due });
    }
  }
}

function newToken(expires_at: number | null) {
  const secret = randomText(24, 'hex');
  return [secret, { hash: sha256(secret), expires_at }] as const;
}
