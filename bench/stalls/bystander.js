// An unrelated pair who move every 100 ms, in a thread that the load does not share.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

/** Gives the longest that a move took during `task`, in milliseconds; infinity if one was refused. */
export async function longestMove({ url, tokens, id, keepAlive }, task) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { url, tokens, id, keepAlive } });
  await once(worker, 'message');
  await setTimeout(250);
  await task();
  worker.postMessage('stop');
  const [longest] = await once(worker, 'message');
  return longest;
}

if (!isMainThread && parentPort) {
  const { url, tokens, id, keepAlive } = workerData;
  const agent = new Agent({ keepAlive });
  let [going, longest] = [true, 0];
  parentPort.once('message', () => {
    going = false;
  });
  for (let move = 0; going && move < 2000; move++) {
    const start = performance.now();
    const options = { method: 'PUT', agent, headers: { authorization: `Bearer ${tokens[move % 2]}` } };
    const sent = request(`${url}/v1/matches/${id}/rounds/${1 + (move >> 1)}/move`, options);
    const [response] = await once(sent.end('{"gesture":"rock"}'), 'response');
    await once(response.resume(), 'end');
    if (move === 0) parentPort.postMessage('ready');
    else longest = Math.max(longest, response.statusCode === 200 ? performance.now() - start : Infinity);
    await setTimeout(100);
  }
  parentPort.postMessage(longest);
}
