import type * as wire from '../../protocol/types.ts';
import { Credentials } from './credentials.ts';
import { Http, type Page, segment } from './http.ts';

/** The studio's calls. They need the admin key, so they belong on its own server and never in a game client. */
export class Admin extends Http {
  constructor(url: string | URL, key: string | undefined) {
    super(url, new Credentials(key));
  }

  signIn(request: wire.SignIn): Promise<wire.SignedIn> {
    return this.call('POST', 'v1/admin/sign-in', {}, request);
  }

  player(id: string): Promise<wire.AdminPlayer> {
    return this.call('GET', `v1/admin/players/${segment(id)}`);
  }

  async findPlayer(account: string): Promise<wire.AdminPlayer | undefined> {
    return (await this.call<wire.List<wire.AdminPlayer>>('GET', 'v1/admin/players', { account })).items[0];
  }

  playerStats(id: string, filter: { opponent?: string } = {}): Promise<wire.Stats> {
    return this.call('GET', `v1/admin/players/${segment(id)}/stats`, filter);
  }

  updatePlayer(id: string, update: wire.PlayerUpdate): Promise<wire.AdminPlayer> {
    return this.call('PATCH', `v1/admin/players/${segment(id)}`, {}, update);
  }

  erasePlayer(id: string): Promise<void> {
    return this.call('DELETE', `v1/admin/players/${segment(id)}`);
  }

  createMatch(request: wire.NewAdminMatch): Promise<wire.AdminMatch> {
    return this.call('POST', 'v1/admin/matches', {}, request);
  }

  /** Voids an unfinished match. */
  cancelMatch(id: string): Promise<wire.AdminMatch> {
    return this.call('POST', `v1/admin/matches/${segment(id)}/cancel`);
  }

  listMatches({
    status,
    ...rest
  }: Page & { status?: wire.Status[]; player?: string } = {}): Promise<wire.List<wire.AdminMatch>> {
    return this.call('GET', 'v1/admin/matches', { ...rest, status: status?.join() });
  }

  /** Publishes or replaces a rule set. `file` has the keys of a rule file, or is the result of `defineRules`. */
  publishRules(name: string, file: wire.RuleFile | { toJSON(): wire.RuleFile }): Promise<wire.RuleSet> {
    return this.call('PUT', `v1/admin/rules/${segment(name)}`, {}, file);
  }

  removeRules(name: string): Promise<void> {
    return this.call('DELETE', `v1/admin/rules/${segment(name)}`);
  }

  /** Declares a pool, or changes it. */
  putPool(name: string, settings: wire.PoolSettings = {}): Promise<wire.Pool> {
    return this.call('PUT', `v1/admin/pools/${segment(name)}`, {}, settings);
  }

  pool(name: string): Promise<wire.Pool> {
    return this.callAsAnyone('GET', `v1/pools/${segment(name)}`);
  }

  leaderboard(query?: Page & { rules?: string; pool?: string }): Promise<wire.List<wire.AdminLeader>> {
    return this.call('GET', 'v1/admin/leaderboard', query);
  }

  /** With `wait`, an empty page waits that many seconds for a result. */
  results(page?: Page & { wait?: number }): Promise<wire.Results> {
    return this.call('GET', 'v1/admin/results', page);
  }
}
