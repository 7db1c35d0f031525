import type * as wire from '../../protocol/types.ts';
import { Http, type Page, segment } from './http.ts';

const LONGEST_POLL_SECONDS = 25;

export type JoinOptions = Pick<wire.Join, 'groups'>;

/** One method for each of a player's endpoints. */
export class Api extends Http {
  /** Sets `token`. Keep that, to be the same player next time. */
  async signUp(name: string): Promise<wire.NewPlayer> {
    const player = await this.callAsAnyone<wire.NewPlayer>('POST', 'v1/players', {}, { name });
    this.token = player.token;
    return player;
  }

  me(): Promise<wire.Profile> {
    return this.call('GET', 'v1/me');
  }

  /** Figures from the player's last 100 matches, or with `opponent`, their last 100 against that player. */
  stats(filter: { opponent?: string } = {}): Promise<wire.Stats> {
    return this.call('GET', 'v1/me/stats', filter);
  }

  rename(name: string): Promise<wire.Profile> {
    return this.call('PATCH', 'v1/me', {}, { name });
  }

  /** Another token for the same player, as for a second device. This client keeps its own. */
  createToken(): Promise<wire.NewToken> {
    return this.call('POST', 'v1/me/tokens');
  }

  /** Ends every token of the player but this client's. */
  endOtherTokens(): Promise<void> {
    return this.call('DELETE', 'v1/me/tokens');
  }

  /** Erases the player for good. */
  async erase(): Promise<void> {
    await this.call('DELETE', 'v1/me');
    this.token = undefined;
  }

  health(): Promise<{ status: string }> {
    return this.callAsAnyone('GET', 'healthz');
  }

  listRules(page?: Page): Promise<wire.List<wire.RuleSummary>> {
    return this.callAsAnyone('GET', 'v1/rules', page);
  }

  rules(name: string): Promise<wire.RuleSet> {
    return this.callAsAnyone('GET', `v1/rules/${segment(name)}`);
  }

  judge(player: string, opponent: string, rules = 'classic'): Promise<wire.Verdict> {
    return this.callAsAnyone('GET', `v1/rules/${segment(rules)}/judge`, { player, opponent });
  }

  leaderboard(rules = 'classic', page?: Page & { pool?: string }): Promise<wire.List<wire.Leader>> {
    return this.callAsAnyone('GET', `v1/rules/${segment(rules)}/leaderboard`, page);
  }

  pool(name: string): Promise<wire.Pool> {
    return this.callAsAnyone('GET', `v1/pools/${segment(name)}`);
  }

  listBots(page?: Page): Promise<wire.List<wire.Bot>> {
    return this.callAsAnyone('GET', 'v1/bots', page);
  }

  listMatches({ status, ...page }: Page & { status?: wire.Status[] } = {}): Promise<wire.List<wire.Match>> {
    return this.call('GET', 'v1/matches', { ...page, status: status?.join() });
  }

  createMatch(settings: wire.NewMatch = {}): Promise<wire.Match> {
    return this.call('POST', 'v1/matches', {}, settings);
  }

  /** `groups: true` says that the caller can show a group. */
  join(invite: string, { groups }: JoinOptions = {}): Promise<wire.Match> {
    return this.call('POST', 'v1/matches/join', {}, { invite, groups });
  }

  preview(invite: string): Promise<wire.Match> {
    return this.call('POST', 'v1/matches/preview', {}, { invite });
  }

  listChallenges(page?: Page): Promise<wire.List<wire.Match>> {
    return this.call('GET', 'v1/challenges', page);
  }

  accept(id: string): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/accept`);
  }

  quickMatch(settings: wire.QuickMatch = {}): Promise<wire.Match> {
    return this.call('POST', 'v1/matches/quick', {}, settings);
  }

  /** With `after`, waits until the version is higher than that. */
  match(id: string, poll: { after?: number; wait?: number } = {}): Promise<wire.Match> {
    const wait = poll.wait ?? (poll.after === undefined ? undefined : LONGEST_POLL_SECONDS);
    return this.call('GET', `v1/matches/${segment(id)}`, { ...poll, wait });
  }

  /** With `wait`, waits until the round is over. */
  move(id: string, round: number, gesture: string, poll?: { wait?: number }): Promise<wire.Match> {
    return this.call('PUT', `v1/matches/${segment(id)}/rounds/${round}/move`, poll, { gesture });
  }

  listRounds(id: string, page?: Page): Promise<wire.List<wire.Round>> {
    return this.callAsAnyone('GET', `v1/matches/${segment(id)}/rounds`, page);
  }

  matchRules(id: string): Promise<wire.RuleSet> {
    return this.callAsAnyone('GET', `v1/matches/${segment(id)}/rules`);
  }

  /** Leaves 5 seconds of a round. It is for a host who only hosts. */
  hurry(id: string, round: number): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/rounds/${round}/hurry`);
  }

  /** For the host of a group, or for anyone in it while a host who plays is away. */
  start(id: string): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/start`);
  }

  /** With `player`, the host of a group removes that player instead. */
  cancel(id: string, { player }: wire.Cancel = {}): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/cancel`, {}, { player });
  }

  resign(id: string): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/resign`);
  }

  rematch(id: string): Promise<wire.Match> {
    return this.call('POST', `v1/matches/${segment(id)}/rematch`);
  }
}
