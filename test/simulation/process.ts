// A node's process, which can be paused as by SIGSTOP, a debugger or a virtual machine's migration.
import { sleep } from './database.ts';

export class Process {
  /** Set during a pause. They resolve when its timers are run again, and a moment later, when its sockets are read. */
  #waking = null;
  #reading = null;
  #missedTimers = new Set();

  get isPaused() {
    return this.#reading !== null;
  }

  /** Runs a function that starts intervals. However many turns one misses in a pause, it then runs once, as in Node. */
  startIntervals(start) {
    const { setInterval } = globalThis;
    const whenAwake = (task) => () => (this.#waking ? this.#missedTimers.add(task) : task());
    globalThis.setInterval = (task, ms) => setInterval(whenAwake(task), ms);
    try {
      start();
    } finally {
      globalThis.setInterval = setInterval;
    }
  }

  /** For whatever the process sends. */
  whenAwake(task) {
    return this.#waking ? this.#waking.then(task) : task();
  }

  /** For whatever is sent to it. That lies in a socket until the timers have run. */
  whenRead(task) {
    return this.#reading ? this.#reading.then(task) : task();
  }

  pause(ms) {
    this.#waking = sleep(ms).then(() => {
      this.#waking = null;
      for (const task of this.#missedTimers) task();
      this.#missedTimers.clear();
    });
    this.#reading = sleep(ms + 5).then(() => {
      this.#reading = null;
    });
  }
}
