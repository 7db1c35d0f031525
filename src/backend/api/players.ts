import type * as wire from '../../protocol/types.ts';
import type { PlayerRow } from '../../store/rows.ts';
import type { NewToken, PlayerChanges } from '../commands/players.ts';
import { isId, newPlayerId, randomText, sha256 } from '../ids.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Sources } from '../ledger/working-set.ts';
import type { Player, Sender } from '../players/directory.ts';
import { accountOf, storedAccount } from '../players/player.ts';
import { noSuchPlayer } from '../refusals.ts';
import type { CleanUp } from '../upkeep/clean-up.ts';
import { showTime } from '../views/time.ts';
import { standingsOf } from './standings.ts';
import { statisticsOf } from './statistics.ts';

const TOKEN_SECONDS = 30 * 86_400;

/** What can be done with players, by themselves and by the studio. */
export class Players {
  constructor(
    private readonly sources: Sources,
    private readonly ledger: Ledger,
    private readonly cleanUp: CleanUp,
  ) {}

  async signUp(name: string): Promise<wire.NewPlayer> {
    const { secret, token } = newToken(null);
    const player = await this.ledger.submit({ type: 'sign-up', player: newPlayerId(), name, token });
    return this.#issue(player, secret, token);
  }

  async signIn({ account, name, guestToken, tokenSeconds }: wire.SignIn): Promise<wire.SignedIn> {
    const { store, now } = this.sources;
    const guest = guestToken == null ? undefined : ((await store.players.token(sha256(guestToken)))[0] ?? null);
    const expiresAt = now() + (tokenSeconds ?? TOKEN_SECONDS) * 1000;
    const { secret, token } = newToken(expiresAt);
    const command = {
      type: 'sign-in',
      account: storedAccount(account),
      player: newPlayerId(),
      name,
      token,
      guest,
    } as const;
    const player = await this.ledger.submit(command);
    return { ...this.#issue(player, secret, token), expiresAt: showTime(expiresAt) };
  }

  /** Another token for the same player. */
  async addToken(player: Player): Promise<wire.NewToken> {
    const { secret, token } = newToken(null);
    const command = { type: 'add-token', player: player.id, token, sentWith: player.token } as const;
    const row = await this.ledger.submit(command, { sender: { player, receivedAt: this.sources.now() } });
    return { token: this.#issue(row, secret, token).token };
  }

  async name(id: string): Promise<string> {
    return (await this.sources.directory.identity(id)).name;
  }

  async profile(id: string): Promise<wire.Profile> {
    return (await this.#read(id)).profile;
  }

  async profileForStudio(id: string): Promise<wire.AdminPlayer> {
    const { row, profile } = await this.#read(id);
    return { ...profile, account: accountOf(row), banned: row.state === 'banned' };
  }

  async statistics(id: string, opponent: string | undefined): Promise<wire.Stats> {
    const row = isId(id) ? await this.sources.directory.read(id) : undefined;
    if (!row || row.state === 'erased') throw noSuchPlayer();
    return statisticsOf(this.sources, id, opponent);
  }

  async withAccount(account: string): Promise<wire.List<wire.AdminPlayer>> {
    const rows = await this.sources.store.players.idWithAccount(storedAccount(account));
    return { items: await Promise.all(rows.map(({ player_id }) => this.profileForStudio(player_id))), next: null };
  }

  /** A player's change to themselves. */
  updateSelf(player: Player, changes: PlayerChanges): Promise<void> {
    return this.#update(player.id, changes, { player, receivedAt: this.sources.now() });
  }

  /** The studio's change to a player. */
  async update(id: string, changes: PlayerChanges): Promise<void> {
    if (!isId(id)) throw noSuchPlayer();
    await this.#update(id, changes, undefined);
  }

  async #update(id: string, changes: PlayerChanges, sender: Sender | undefined): Promise<void> {
    const sentWith = sender?.player.token;
    const written = await this.ledger.submit({ type: 'update', player: id, changes, sentWith }, { sender });
    const player = this.sources.directory.learn(written);
    const changesRights = changes.erase || changes.signOut || changes.endOtherTokens || changes.banned != null;
    if (changesRights) await this.cleanUp.afterChange(player);
  }

  async #read(id: string): Promise<{ row: PlayerRow; profile: wire.Profile }> {
    if (!isId(id)) throw noSuchPlayer();
    const { store, directory } = this.sources;
    const [row, standings] = await Promise.all([directory.read(id), standingsOf(store, id)]);
    if (!row || row.state === 'erased') throw noSuchPlayer();
    return { row, profile: { id, name: row.name, ...standings } };
  }

  /** The token is cached as it is given out, since its first request is about to come. */
  #issue(player: PlayerRow, secret: string, token: NewToken): wire.NewPlayer {
    const { directory } = this.sources;
    directory.learn(player);
    directory.cacheToken(secret, { ...token, player_id: player.id, epoch: player.epoch });
    return { id: player.id, name: player.name, token: secret };
  }
}

/** The secret goes to the player, and only its hash is stored. */
function newToken(expiresAt: number | null): { secret: string; token: NewToken } {
  const secret = randomText(24, 'hex');
  return { secret, token: { hash: sha256(secret), expires_at: expiresAt } };
}
