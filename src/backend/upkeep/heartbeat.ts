import type { Store } from '../../store/store.ts';
import { randomText } from '../ids.ts';
import type { Uptime } from '../match/deadline.ts';
import type { Clock } from './clock.ts';
import { type Report, SILENCE_MS, uptimeOf } from './reports.ts';

/** A gap this long between beats means that the process or its database stood still. */
const STALL_MS = 2500;
/** A report from a healthy node is never older than this. */
const FRESH_MS = 1000;
const FORGET_MS = 600_000;
const MOST_OUTAGES = 20;
/** A node that is alone has nobody to tell. It writes only so that its clock can carry on after a restart. */
const ALONE_MS = 10_000;
const LONGEST_STEP_MS = 86_400_000;

/** Tells the other nodes how far this one has got, and learns the same of them. */
export class Heartbeat {
  /** Beats that have failed in a row. */
  failures = 0;
  readonly #holds = new Set<{ match: string; at: number }>();
  #report: Report;
  #triedAt = 0;
  #goodAt = 0;
  #companyAt = -Infinity;
  readonly #beats = { begun: 0, done: 0 };
  #written = { at: -Infinity, failures: 0 };

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    address: string | undefined,
  ) {
    const id = store.peers ? randomText(12, 'base64url') : 'alone';
    this.#report = { id, address: address ?? id, bornAt: 0, servedSince: 0, settled: 0, held: [], outages: [] };
  }

  /** Sets the clock and makes the node known. It must not take a request before this. */
  async join(): Promise<void> {
    await this.#probe();
    const others = await this.#read();
    // The machine's clock may have been set back since the last run.
    const [last] = this.store.peers ? [] : others;
    if (last && last.settled - this.clock.now() < LONGEST_STEP_MS) this.clock.confine(last.settled);
    const now = this.clock.now();
    // It carries on the unbroken service of the nodes that it joins, so one of them may then stop with no outage.
    const isServing = ({ address, settled, hasLeft }: Report) =>
      this.store.peers && !hasLeft && address !== this.#report.address && now - settled < FRESH_MS;
    const starts = others.filter(isServing).map(({ servedSince, outages }) => outages.at(-1)?.[1] ?? servedSince);
    const servedSince = Math.min(now, ...starts);
    this.#report = { ...this.#report, bornAt: now, servedSince, settled: now };
    this.#triedAt = this.#goodAt = now;
    if (this.store.peers && others.length > 0) this.#companyAt = now;
    await this.#write(this.#report);
  }

  /** Whether another node has been at work lately. */
  get hasCompany(): boolean {
    return this.clock.now() - this.#companyAt < SILENCE_MS;
  }

  /** Keeps a deadline that falls after `at` from being enforced, until the returned function is called. */
  hold(match: string, at: number): () => void {
    // After a pause, a move may have lain in its socket since the last time that the node has vouched for.
    const hold = { match, at: Math.min(at, this.#report.settled + 1) };
    this.#holds.add(hold);
    return () => this.#holds.delete(hold);
  }

  async beat(): Promise<Uptime> {
    // It vouches only up to the beat before: after a pause this timer runs first, ahead of moves that were sent in time.
    const [tried, number] = [this.#triedAt, ++this.#beats.begun];
    this.#triedAt = this.clock.now();
    try {
      await this.#probe();
      const now = this.clock.now();
      const report = this.#compose(Math.min(tried, now), now);
      const { at, failures } = this.#written;
      if (this.store.peers || now - at >= ALONE_MS || failures !== this.store.failures) await this.#write(report);
      // A beat that has hung may end after a newer one.
      if (number > this.#beats.done) [this.#report, this.#goodAt, this.#beats.done] = [report, now, number];
      this.failures = 0;
    } catch (error) {
      this.failures++;
      throw error;
    }
    const own = this.#report;
    const others = this.store.peers ? (await this.#read()).filter(({ id }) => id !== own.id) : [];
    const now = this.clock.now();
    if (others.some(({ settled }) => now - settled < SILENCE_MS)) this.#companyAt = now;
    const old = others.filter(({ settled }) => now - settled > FORGET_MS && now - this.#upSince > FORGET_MS);
    if (old.length > 0) await this.#drop(old);
    return uptimeOf(own, others, now);
  }

  async leave(): Promise<void> {
    const now = this.clock.now();
    const report = { ...this.#compose(now, now), hasLeft: true };
    // Its report is the only record of its outages and its uncommitted moves, for which deadlines are to be put off.
    const isNeeded = report.held.length > 0 || report.outages.some(([, to]) => now - to < SILENCE_MS);
    await (this.store.peers && !isNeeded ? this.#drop([report]) : this.#write(report));
  }

  get #upSince(): number {
    return this.#report.outages.at(-1)?.[1] ?? this.#report.bornAt;
  }

  #compose(settled: number, now: number): Report {
    const last = this.#report;
    // The database's clock may have been set back.
    const outages = last.outages.filter(([, to]) => to <= now);
    if (this.failures > 1 || now - this.#goodAt > STALL_MS) outages.push([last.settled, now]);
    const held: Report['held'] = [];
    for (const { match, at } of this.#holds) if (at <= settled) held.push([match, at]);
    const servedSince = Math.min(last.servedSince, now);
    return { ...last, servedSince, settled, held, outages: outages.slice(-MOST_OUTAGES) };
  }

  async #probe(): Promise<void> {
    const asked = this.clock.now();
    const time = await this.store.probe();
    if (time !== undefined) this.clock.confine(time, time + Math.max(0, this.clock.now() - asked));
  }

  async #read(): Promise<Report[]> {
    return (await this.store.list.nodes()).map(({ data }) => JSON.parse(data));
  }

  async #write(report: Report): Promise<void> {
    const { failures } = this.store;
    await this.store.write([[{ kind: 'putNode', row: { id: report.id, data: JSON.stringify(report) } }]]);
    this.#written = { at: this.clock.now(), failures };
  }

  async #drop(reports: Report[]): Promise<void> {
    await this.store.write([reports.map(({ id }) => ({ kind: 'dropNode', row: { id } }))]);
  }
}
