import { BaseSequencer } from 'vitest/node';

/** These spend minutes waiting for PostgreSQL's timeouts. Started late, they would end long after the rest. */
const MOSTLY_WAITING = /(locks|outages)\.test\.ts$/;

export class WaitingFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (MOSTLY_WAITING.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
