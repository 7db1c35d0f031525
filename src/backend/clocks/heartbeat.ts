import { EventEmitter } from 'node:events';
import { StoreError } from '../../store/errors.ts';
import type { Store } from '../../store/store.ts';
import { newNodeId } from '../ids.ts';
import type { Holds } from './holds.ts';
import type { Outages } from './outages.ts';
import { LONGEST_SILENCE_MS, type Report, ruleFilesOf, UNREACHABLE_MS, upSince } from './reports.ts';
import type { TimeSource } from './time-source.ts';

export const BEAT_MS = 250;
/** A healthy node's last heartbeat is never older than this. */
export const FRESH_MS = 1000;
/** A gap this long between heartbeats means that the process or its database has stood still. */
const STALL_MS = 2500;
const FAILED_BEATS_AN_OUTAGE = 2;
/** Two heartbeats can overlap, and then the second finds the row locked for a moment. */
const WRITE_TRIES = 3;
const MOST_LATE_BEATS = 100;
/** A report that is this old is deleted. */
const FORGET_MS = 600_000;
/** A SQLite node has nobody to tell. It writes this often only so that its clock can carry on after a restart. */
const LONE_REPORT_MS = 10_000;
/** A machine's clock that is further than this behind the last report is believed, since that report was wrong. */
const LONGEST_CLOCK_STEP_MS = 86_400_000;

export interface HeartbeatOptions {
  /** Where the node listens, if that will be the same after a restart. */
  address: string | undefined;
  /** The ids of the rule files that the node was started with. */
  ruleFiles: string[];
  /** Fails if the database takes no writes. Gives the time by the clock that all nodes go by, if there is one. */
  probe(): Promise<number | undefined>;
}

interface Events {
  /** The database has lost a report that it had taken, and so perhaps other commits too: there has been a failover. */
  'commits-lost': [];
  /** The node has been silent for long enough that the others may have taken it for dead. */
  'was-silent': [];
}

/** Tells the other nodes, four times a second, how far this one has got, and reads the same of them. */
export class Heartbeat extends EventEmitter<Events> {
  /** This node's last report. */
  own: Report;
  /** The other nodes' reports, as last read. */
  others: readonly Report[] = [];

  #beatsBegun = 0;
  #lastBeatBeganAt = 0;
  #lastGoodBeat = { settledAt: 0, elapsed: 0 };
  /** How far the time has been put forward since the last good heartbeat. */
  #correctedMs = 0;
  #failuresInARow = 0;
  readonly #beatsUnderWay = new Set<number>();
  /** The last few heartbeats that have failed or been overtaken. Their writes may land on top of newer ones. */
  #lateBeats: number[] = [];
  #lastWrite = { at: -Infinity, storeFailures: 0 };

  constructor(
    private readonly store: Store,
    private readonly time: TimeSource,
    private readonly holds: Holds,
    private readonly outages: Outages,
    private readonly options: HeartbeatOptions,
  ) {
    super();
    const id = store.peers ? newNodeId() : 'alone';
    const times = { startedAt: 0, servingSince: 0, upTo: 0 };
    const { address = id, ruleFiles } = options;
    this.own = { id, address, ruleFiles, beat: 0, ...times, holds: [], outages: [], hasStopped: false };
  }

  /** Whether the last heartbeat worked, and was a moment ago. */
  get isHealthy(): boolean {
    return this.#failuresInARow === 0 && this.time.elapsed() - this.#lastGoodBeat.elapsed < FRESH_MS;
  }

  /** Whether another node has been at work lately. */
  get hasCompany(): boolean {
    const oldest = this.#lastGoodBeat.settledAt - LONGEST_SILENCE_MS;
    return this.others.some(({ upTo }) => upTo > oldest);
  }

  /** Sets the clock and makes the node known. The node must take no request before this. */
  async join(): Promise<void> {
    const reports = await this.#readReports();
    if (this.store.peers) this.others = reports;
    else if (reports.length > 0) this.#carryOnClockFrom(reports[0]);
    await this.#syncClock();

    const now = this.time.now();
    const isServing = ({ address, upTo, hasStopped }: Report) =>
      !hasStopped && address !== this.own.address && now - upTo < FRESH_MS;
    // It carries on the unbroken service of the nodes that it joins, so that one of them may then stop with no outage.
    const starts = this.others
      .filter(isServing)
      .map(({ servingSince, outages }) => outages.at(-1)?.[1] ?? servingSince);
    const report = { ...this.own, startedAt: now, servingSince: Math.min(now, ...starts), upTo: now };
    this.#lastBeatBeganAt = now;
    await this.#write(report);
    this.#noteGoodBeat(report, now);
  }

  async beat(): Promise<void> {
    // After a pause this timer fires before the sockets are read, so moves that were sent in time may still be unread.
    // The node therefore reports only up to the previous heartbeat.
    const upTo = this.#lastBeatBeganAt;
    const beat = ++this.#beatsBegun;
    this.#lastBeatBeganAt = this.time.now();
    this.#noteLate([...this.#beatsUnderWay]);
    this.#beatsUnderWay.add(beat);
    try {
      await this.#syncClock();
      if (this.store.peers) await this.#readOthers(beat);
      const now = this.time.now();
      const report = this.#compose(beat, Math.min(upTo, now), now);
      if (this.#isWriteDue(now)) await this.#write(report);
      // A heartbeat that has hung may end after a newer one.
      if (beat > this.own.beat) this.#noteGoodBeat(report, now);
    } catch (error) {
      this.#failuresInARow++;
      this.#noteLate([beat]);
      throw error;
    } finally {
      this.#beatsUnderWay.delete(beat);
    }
    await this.#forgetOldNodes();
  }

  /** The ids of the rule files that this node and the running others were started with, as the database has them now. */
  async readRuleFilesOnOffer(): Promise<string[]> {
    return [...this.options.ruleFiles, ...ruleFilesOf(await this.#readReports(), this.time.settledNow())];
  }

  /** Says goodbye, so that nobody waits for this node. It served until `servedUntil`. */
  async leave(servedUntil: number, hasSockets: boolean): Promise<void> {
    const now = this.time.now();
    const report = { ...this.#compose(++this.#beatsBegun, now, now), upTo: servedUntil, hasStopped: true };
    // Its report is the only record of its outages and its unstored moves, and shows whose sockets have been cut off.
    const hadOutage = report.outages.some(([, to]) => now - to < LONGEST_SILENCE_MS);
    const isNeeded = !this.store.peers || report.holds.length > 0 || hadOutage || hasSockets;
    await (isNeeded ? this.#write(report) : this.#delete([report]));
  }

  #compose(beat: number, upTo: number, now: number): Report {
    // Time that a correction has skipped is as lost to the players as time in which the process stood still.
    const hasStalled = this.time.elapsed() - this.#lastGoodBeat.elapsed + this.#correctedMs > STALL_MS;
    if (hasStalled || this.#failuresInARow >= FAILED_BEATS_AN_OUTAGE) this.outages.add(this.own.upTo, now);
    // The database's clock may have been set back.
    const servingSince = Math.min(this.own.servingSince, now);
    return { ...this.own, beat, servingSince, upTo, holds: this.holds.listUpTo(upTo), outages: this.outages.list(now) };
  }

  #noteGoodBeat(report: Report, now: number): void {
    const wasSilent = report.beat > 0 && now - this.own.upTo > UNREACHABLE_MS;
    this.own = report;
    this.holds.noteReported(report.upTo);
    this.#lastGoodBeat = { settledAt: this.time.settledNow(), elapsed: this.time.elapsed() };
    this.#correctedMs = 0;
    this.#failuresInARow = 0;
    if (wasSilent && this.others.length > 0) this.emit('was-silent');
  }

  #noteLate(beats: number[]): void {
    if (beats.length > 0) this.#lateBeats = [...this.#lateBeats.slice(-MOST_LATE_BEATS), ...beats];
  }

  async #syncClock(): Promise<void> {
    const askedAt = this.time.now();
    const sharedTime = await this.options.probe();
    if (sharedTime === undefined) return;
    const roundTrip = Math.max(0, this.time.now() - askedAt);
    this.#correctedMs += this.time.keepBetween(sharedTime, sharedTime + roundTrip);
  }

  /** The machine's clock may have been set back since the last run. */
  #carryOnClockFrom({ upTo }: Report): void {
    if (upTo - this.time.now() < LONGEST_CLOCK_STEP_MS) this.time.keepBetween(upTo, Infinity);
  }

  async #readOthers(beat: number): Promise<void> {
    const written = this.own;
    const reports = await this.#readReports();
    if (beat > this.own.beat) this.others = reports.filter(({ id }) => id !== written.id);

    const stored = reports.find(({ id }) => id === written.id);
    const isIntact = stored && (stored.beat >= written.beat || this.#lateBeats.includes(stored.beat));
    if (isIntact) return;
    // The moves that were lost may have been in time, so the outage starts where the database's memory ends.
    this.outages.add(stored?.upTo ?? written.startedAt, this.time.now());
    this.emit('commits-lost');
  }

  async #readReports(): Promise<Report[]> {
    return (await this.store.nodes.reports()).map(({ data }) => JSON.parse(data));
  }

  #isWriteDue(now: number): boolean {
    const { at, storeFailures } = this.#lastWrite;
    return Boolean(this.store.peers) || now - at >= LONE_REPORT_MS || storeFailures !== this.store.failures;
  }

  async #write(report: Report): Promise<void> {
    const storeFailures = this.store.failures;
    const row = { id: report.id, data: JSON.stringify(report) };
    for (let tries = 0; tries < WRITE_TRIES; tries++) {
      const [result] = await this.store.write([[{ kind: 'putNode', row }]]);
      if (result !== 'written') continue;
      this.#lastWrite = { at: this.time.now(), storeFailures };
      return;
    }
    // Only this node writes the row, so an earlier heartbeat has it locked: commits are hanging.
    throw new StoreError(undefined);
  }

  async #forgetOldNodes(): Promise<void> {
    const longAgo = this.#lastGoodBeat.settledAt - FORGET_MS;
    const old = this.others.filter(({ upTo }) => upTo < longAgo);
    // A node that has been out itself cannot tell for how long the others have been silent.
    if (old.length > 0 && upSince(this.own) < longAgo) await this.#delete(old);
  }

  async #delete(reports: Report[]): Promise<void> {
    await this.store.write([reports.map(({ id }) => ({ kind: 'dropNode', row: { id } }))]);
  }
}
