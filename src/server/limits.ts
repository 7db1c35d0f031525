import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../protocol/codes.ts';
import { FairQueue } from '../scheduling/fair-queue.ts';
import type { Caller } from './caller.ts';

/** The rate and count limits. A rate is a token bucket: `burst` at once, refilled by `perSecond`. */
export const LIMITS = {
  playerRequests: { burst: 500, perSecond: 100 },
  addressRequests: { burst: 2000, perSecond: 300 },
  signUps: { burst: 600, perSecond: 0.5 },
  wrongInvites: { burst: 60, perSecond: 0.5 },
  addressWrongInvites: { burst: 600, perSecond: 2 },
  playerConnections: 128,
  addressConnections: 2000,
  nodeConnections: 50_000,
  unfinishedMatches: 50,
};

export type Limits = typeof LIMITS;

const ITEMS_A_REQUEST = 100;
/** A phone loads about ten files and sockets, so an address may ask for more of those at once than of anything else. */
const LOADS_A_REQUEST = 3;
/** Few enough to leave most of a database's connections to moves. */
const LARGE_ANSWERS_AT_ONCE = 3;

class Buckets {
  // With `max` in place of a size, the cache would take all of its memory at the start.
  readonly #levels = new LRUCache<string, { tokens: number; at: number }>({
    maxSize: 100_000,
    sizeCalculation: () => 1,
  });

  constructor(
    private readonly rate: { burst: number; perSecond: number } | undefined,
    private readonly what: string,
    private readonly now: () => number,
  ) {}

  /** Refuses when the bucket is empty, even at a cost of 0. */
  take(key: string, cost = 1): void {
    if (!this.rate) return;
    const { burst, perSecond } = this.rate;
    const at = this.now();
    const level = this.#levels.get(key);
    const tokens = level ? Math.min(burst, level.tokens + (Math.max(0, at - level.at) / 1000) * perSecond) : burst;
    if (tokens < 1) {
      throw new Refusal(
        'rate-limited',
        `Too many ${this.what}. Try again shortly.`,
        Math.ceil((1 - tokens) / perSecond),
      );
    }
    if (level) {
      level.tokens = tokens - cost;
      level.at = at;
    } else this.#levels.set(key, { tokens: tokens - cost, at });
  }
}

/** Counts open sockets and long polls. */
class OpenCounts {
  readonly #counts = new Map<string, number>();

  constructor(private readonly most: number) {}

  check(key: string): void {
    if ((this.#counts.get(key) ?? 0) < this.most) return;
    throw new Refusal('rate-limited', 'Too many sockets and long polls are open.', 5);
  }

  add(key: string, change: 1 | -1): void {
    const count = (this.#counts.get(key) ?? 0) + change;
    if (count > 0) this.#counts.set(key, count);
    else this.#counts.delete(key);
  }
}

/** Without `limits`, it allows everything. */
export class Limiter {
  readonly #players: Buckets;
  readonly #addresses: Buckets;
  readonly #addressLoads: Buckets;
  readonly #signUps: Buckets;
  readonly #wrongInvites: Buckets;
  readonly #addressWrongInvites: Buckets;
  readonly #open: { player: OpenCounts; address: OpenCounts; node: OpenCounts } | undefined;
  readonly #largeAnswers = new FairQueue(LARGE_ANSWERS_AT_ONCE);

  constructor(limits: Limits | undefined, now: () => number) {
    this.#players = new Buckets(limits?.playerRequests, 'requests from this player', now);
    this.#addresses = new Buckets(limits?.addressRequests, 'requests from this address', now);
    const loads = limits && { ...limits.addressRequests, burst: LOADS_A_REQUEST * limits.addressRequests.burst };
    this.#addressLoads = new Buckets(loads, 'files and new sockets for this address', now);
    this.#signUps = new Buckets(limits?.signUps, 'new players and tokens from this address', now);
    this.#wrongInvites = new Buckets(limits?.wrongInvites, 'wrong invite codes', now);
    this.#addressWrongInvites = new Buckets(limits?.addressWrongInvites, 'wrong invite codes from this address', now);
    this.#open = limits && {
      player: new OpenCounts(limits.playerConnections),
      address: new OpenCounts(limits.addressConnections),
      node: new OpenCounts(limits.nodeConnections),
    };
  }

  charge({ player, address, isAdmin }: Caller, cost = 1): void {
    if (isAdmin) return;
    if (player) this.#players.take(player.id, cost);
    else this.#addresses.take(address, cost);
  }

  /** The page's files and new sockets have a budget of their own, so that a room which arrives together can still play. */
  chargeLoad(address: string): void {
    this.#addressLoads.take(address);
  }

  chargeSignUp({ address, isAdmin }: Caller): void {
    if (!isAdmin) this.#signUps.take(address);
  }

  /** Past the limit a right code is refused too, or the answers would still tell right from wrong. */
  chargeInvite({ player, address, isAdmin }: Caller, isRight: boolean): void {
    if (isAdmin) return;
    this.#wrongInvites.take(player?.id ?? address, isRight ? 0 : 1);
    // New players are free, so the address has a limit too. It is too wide for one player to use up.
    this.#addressWrongInvites.take(address, isRight ? 0 : 1);
  }

  /** Charges for an answer of up to so many items, and makes it in its turn, so that moves go on in between. */
  large<T>(caller: Caller, items: number, make: () => T | Promise<T>): Promise<T> {
    if (items > ITEMS_A_REQUEST) this.charge(caller, items / ITEMS_A_REQUEST - 1);
    return this.#largeAnswers.run(caller.player?.id ?? caller.address, make);
  }

  /** Counts a socket or long poll until the returned function is called. */
  countConnection(address: string | undefined, player: string | undefined): () => void {
    if (!this.#open) return () => {};
    const counted: [OpenCounts, string][] = player ? [[this.#open.player, player]] : [];
    if (address !== undefined) counted.push([this.#open.address, address], [this.#open.node, '']);
    for (const [counts, key] of counted) counts.check(key);
    for (const [counts, key] of counted) counts.add(key, 1);
    return () => {
      for (const [counts, key] of counted.splice(0)) counts.add(key, -1);
    };
  }
}

/** One IPv6 subscriber has a whole /64, so that counts as one address. */
export function addressKey(ip = ''): string {
  if (!ip.includes(':') || !ipaddr.isValid(ip)) return ip.replace(/:\d+$/, '');
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}
