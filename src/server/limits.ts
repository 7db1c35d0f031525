import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../protocol/codes.ts';

/** The rate and count limits. A rate is a token bucket: `burst` at once, refilled by `perSecond`. */
export const LIMITS = {
  playerRequests: { burst: 500, perSecond: 100 },
  addressRequests: { burst: 2000, perSecond: 300 },
  signUps: { burst: 600, perSecond: 0.5 },
  wrongInvites: { burst: 60, perSecond: 0.5 },
  playerConnections: 128,
  addressConnections: 2000,
  nodeConnections: 50_000,
  unfinishedMatches: 50,
};

export type Limits = typeof LIMITS;

export class Buckets {
  readonly #levels = new LRUCache<string, { tokens: number; at: number }>({ max: 100_000 });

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
    const level = this.#levels.get(key) ?? { tokens: burst, at };
    const tokens = Math.min(burst, level.tokens + (Math.max(0, at - level.at) / 1000) * perSecond);
    if (tokens < 1) {
      throw new Refusal(
        'rate-limited',
        `Too many ${this.what}. Try again shortly.`,
        Math.ceil((1 - tokens) / perSecond),
      );
    }
    this.#levels.set(key, { tokens: tokens - cost, at });
  }
}

/** Counts open sockets and long polls. */
class Slots {
  readonly #held = new Map<string, number>();

  constructor(private readonly most: number) {}

  check(key: string): void {
    if ((this.#held.get(key) ?? 0) < this.most) return;
    throw new Refusal('rate-limited', 'Too many sockets and long polls are open.', 5);
  }

  add(key: string, change: 1 | -1): void {
    const count = (this.#held.get(key) ?? 0) + change;
    if (count > 0) this.#held.set(key, count);
    else this.#held.delete(key);
  }
}

/** Without `limits`, it allows everything. */
export class Limiter {
  readonly players: Buckets;
  readonly addresses: Buckets;
  readonly signUps: Buckets;
  readonly wrongInvites: Buckets;
  readonly #slots: { player: Slots; address: Slots; node: Slots } | undefined;

  constructor(limits: Limits | undefined, now: () => number) {
    this.players = new Buckets(limits?.playerRequests, 'requests from this player', now);
    this.addresses = new Buckets(limits?.addressRequests, 'requests from this address', now);
    this.signUps = new Buckets(limits?.signUps, 'new players from this address', now);
    this.wrongInvites = new Buckets(limits?.wrongInvites, 'wrong invite codes from this address', now);
    this.#slots = limits && {
      player: new Slots(limits.playerConnections),
      address: new Slots(limits.addressConnections),
      node: new Slots(limits.nodeConnections),
    };
  }

  /** Counts a socket or long poll until the returned function is called. */
  hold(address: string | undefined, player: string | undefined): () => void {
    if (!this.#slots) return () => {};
    const held: [Slots, string][] = player ? [[this.#slots.player, player]] : [];
    if (address !== undefined) held.push([this.#slots.address, address], [this.#slots.node, '']);
    for (const [slots, key] of held) slots.check(key);
    for (const [slots, key] of held) slots.add(key, 1);
    return () => {
      for (const [slots, key] of held.splice(0)) slots.add(key, -1);
    };
  }
}

/** One IPv6 subscriber has a whole /64, so that counts as one address. */
export function addressKey(ip = ''): string {
  if (!ip.includes(':') || !ipaddr.isValid(ip)) return ip.replace(/:\d+$/, '');
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}
