import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { Cancel, Match, NewMatch, QuickMatch } from '../../protocol/types.ts';
import { Api, type JoinOptions } from '../http/api.ts';
import type { Credentials } from '../http/credentials.ts';
import { LiveMatch } from '../match/live-match.ts';
import { Connected } from '../transport/connected.ts';
import { PlayerTransport, type Request } from '../transport/player-transport.ts';
import type { Follower, Transport } from '../transport/transport.ts';
import { isUrgentMatch, type LiveOptions } from '../transport/watchdog.ts';
import { CatchUp } from './catch-up.ts';
import { KnownMatches, type SessionEvent } from './known-matches.ts';
import { forOnePlayer } from './one-player.ts';
import { pollUntilSocketIsReady } from './polling.ts';

export interface SessionOptions extends LiveOptions {
  /** If false, only moves are sent again. Any other request might take effect long after a person had given up on it. */
  resends?: boolean;
}

/** A limit that takes longer than this to lift, such as the one on unfinished matches, is the caller's to know of. */
const LONGEST_WAIT_SECONDS = 5;

/** All of a player's matches, on one socket. Where that is blocked or down, it asks by HTTP each second. */
export class Session extends Connected {
  readonly #known = new KnownMatches();
  /** The newest view of each unfinished match that the player sits in, or that is reserved for them. */
  readonly matches = this.#known.unfinished;

  readonly #options: SessionOptions;
  readonly #credentials: Credentials;
  readonly #api: Api;
  readonly #transport: PlayerTransport;
  readonly #catchUp: CatchUp;
  /** The live matches, each with its match's id. */
  readonly #followers = new Map<Follower, string>();
  readonly #handlers = new Set<{ event: SessionEvent; handler: (match: Match) => void }>();
  #isPolling = false;
  /** By this device's clock, the time up to which it has heard of every change, or has begun to catch up on it. */
  #heardUpTo: number | undefined;

  constructor(url: URL, clients: Credentials, options: SessionOptions) {
    super();
    const credentials = clients.canRenew ? forOnePlayer(url, clients, this.signal, this.fail) : clients;
    this.#options = options;
    this.#credentials = credentials;
    this.#api = new Api(url, credentials, this.signal);
    this.#transport = new PlayerTransport(
      url,
      credentials,
      {
        signal: this.signal,
        welcomed: (matches) => this.#takeGreeting(matches),
        changed: (match) => this.#take(match),
        wentOffline: () => this.setOnline(false),
        dropped: (heardAt) => this.#pollFrom(heardAt),
        refused: this.fail,
        isUrgent: () => this.#isUrgent(),
      },
      options,
    );
    this.#catchUp = new CatchUp({
      api: this.#api,
      known: this.#known,
      signal: this.signal,
      retry: (request) => this.retry(request),
      read: (match) => this.#transport.send({ type: 'read', match }, this.signal),
      take: (match) => this.#take(match),
      lose: (match) => this.#lose(match),
      fail: this.fail,
    });
    this.signal.addEventListener('abort', () => {
      this.#transport.close();
      for (const follower of this.#followers.keys()) follower.fail(this.ending);
    });
  }

  /** Resolves once `matches` has been filled. Requests need not wait for that. */
  async ready(): Promise<void> {
    await this.when(() => this.#heardUpTo);
  }

  /** Returns a function that stops it. What is already so on connecting is reported too. */
  on(event: SessionEvent, handler: (match: Match) => void): () => void {
    const entry = { event, handler };
    this.#handlers.add(entry);
    return () => void this.#handlers.delete(entry);
  }

  createMatch(settings: NewMatch = {}): Promise<Match> {
    const requestId = settings.requestId ?? bytesToHex(randomBytes(16));
    return this.#request({ ...settings, type: 'create', requestId });
  }

  quickMatch(settings: QuickMatch = {}): Promise<Match> {
    return this.#request({ ...settings, type: 'quick' });
  }

  /** `groups: true` says that the caller can show a group. */
  join(invite: string, { groups }: JoinOptions = {}): Promise<Match> {
    return this.#request({ type: 'join', invite, groups });
  }

  accept(match: string): Promise<Match> {
    return this.#request({ type: 'accept', match });
  }

  move(match: string, round: number, gesture: string): Promise<Match> {
    return this.#request({ type: 'move', match, round, gesture });
  }

  /** Leaves 5 seconds of a round. It is for a host who only hosts. */
  hurry(match: string, round: number): Promise<Match> {
    return this.#request({ type: 'hurry', match, round });
  }

  /** For the host of a group, or for anyone in it while a host who plays is away. */
  start(match: string): Promise<Match> {
    return this.#request({ type: 'start', match });
  }

  /** Withdraws, declines or leaves a waiting match. With `player`, the host of a group removes that player instead. */
  cancel(match: string, { player }: Cancel = {}): Promise<Match> {
    return this.#request({ type: 'cancel', match, player });
  }

  resign(match: string): Promise<Match> {
    return this.#request({ type: 'resign', match });
  }

  rematch(match: string): Promise<Match> {
    return this.#request({ type: 'rematch', match });
  }

  /** Follows one of the player's matches, given as its id or as any answer that showed it. */
  live(match: string | Match): LiveMatch {
    return new LiveMatch(this.#api.url, this.#credentials, match, (id, follower): Transport => {
      this.#followers.set(follower, id);
      const newest = this.matches.get(id);
      if (newest) follower.show(newest);
      // A view that the session does not have may be out of date. A live match that has only an id reads by itself.
      else if (typeof match !== 'string') follower.refresh();
      if (this.signal.aborted) follower.fail(this.ending);
      return {
        read: () => this.#transport.send({ type: 'read', match: id }, follower.signal),
        move: (round, gesture) => this.#send({ type: 'move', match: id, round, gesture }, follower.signal),
        close: () => this.#followers.delete(follower),
      };
    });
  }

  protected override setOnline(online: boolean): void {
    super.setOnline(online);
    for (const follower of this.#followers.keys()) follower.setOnline(this.online);
  }

  #request(request: Request): Promise<Match> {
    const { resends = true } = this.#options;
    if (request.type === 'move') return this.retry(() => this.#send(request));
    return this.retry(() => this.#send(request), resends ? LONGEST_WAIT_SECONDS : -Infinity);
  }

  async #send(request: Request, signal = this.signal): Promise<Match> {
    const match = await this.#transport.send(request, signal);
    this.#take(match);
    return match;
  }

  #take(match: Match): void {
    for (const follower of this.#followersOf(match.id)) follower.show(match);
    const taken = this.#known.take(match);
    if (taken.kind === 'doubtful') this.#catchUp.readLater(match.id);
    if (taken.kind !== 'taken') return;
    for (const { event, handler } of this.#handlers) {
      // The handler runs apart from this call, so that one which throws cannot stop the session.
      if (event === taken.event) queueMicrotask(() => handler(match));
    }
    this.notify();
  }

  /** Each live match of it reads it again, and so finds out for itself what has happened. */
  #lose(id: string): void {
    this.#known.forget(id);
    for (const follower of this.#followersOf(id)) follower.refresh();
    this.notify();
  }

  #takeGreeting(matches: Match[]): void {
    this.setOnline(true);
    for (const { id } of matches) this.#catchUp.cancelRead(id);
    this.#takeAllOpen(matches, Date.now());
  }

  #takePoll(matches: Match[], asOf: number, isFirstPoll: boolean): void {
    // A list does not count as a request about a match, so without a read the closed socket would make the player away.
    for (const { id, you, seats } of matches) {
      if (you && (isFirstPoll || seats[you.seat - 1].away)) this.#catchUp.readLater(id);
    }
    this.#takeAllOpen(matches, asOf);
  }

  /** Takes a list of the matches that were open at one time, and catches up on whatever it leaves out. */
  #takeAllOpen(open: Match[], asOf: number): void {
    const since = this.#heardUpTo;
    const versions = new Map(open.map(({ id, version }) => [id, version]));
    // One that is left out may have ended. One whose version has gone down may be a late answer, or a restore.
    for (const { id, version } of this.matches.values()) {
      if ((versions.get(id) ?? 0) < version) this.#catchUp.readLater(id);
    }
    for (const match of open) this.#take(match);
    if (since !== undefined) this.#catchUp.lookForFinishes(since);
    // A followed match may have ended just before the first list, and a finished one may have had a rematch offered.
    for (const [follower, id] of this.#followers) if (!this.matches.has(id)) follower.refresh();
    this.#heardUpTo = asOf;
    this.notify();
  }

  async #pollFrom(heardAt: number | undefined): Promise<void> {
    this.#heardUpTo = heardAt ?? this.#heardUpTo;
    if (this.#isPolling) return;
    this.#isPolling = true;
    await pollUntilSocketIsReady({
      api: this.#api,
      signal: this.signal,
      isSocketReady: () => this.#transport.isReady,
      retry: (request) => this.retry(request),
      listed: (...poll) => this.#takePoll(...poll),
    }).catch(this.fail);
    this.#isPolling = false;
  }

  /** A caller who has set `checkMs` wants the checks for every match that is followed, too. */
  #isUrgent(): boolean {
    const checksFollowed = Boolean(this.#options.checkMs);
    const isChecked = (match: Match) =>
      isUrgentMatch(match) || (checksFollowed && this.#followersOf(match.id).length > 0);
    return [...this.matches.values()].some(isChecked);
  }

  #followersOf(match: string): Follower[] {
    return [...this.#followers].filter(([, id]) => id === match).map(([follower]) => follower);
  }
}
