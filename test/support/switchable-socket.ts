// Stands in for the package `isomorphic-ws`, from which the client takes its WebSocket. `vi.mock` would not do, since
// the files of a worker share their modules.
import { onTestFinished } from 'vitest';
import RealWebSocket from 'ws';

let WebSocket = RealWebSocket;

export { WebSocket as default };

/** Gives the client another class, until the end of the test. */
export function replaceWebSocket(replacement) {
  WebSocket = replacement;
  onTestFinished(() => {
    WebSocket = RealWebSocket;
  });
}
