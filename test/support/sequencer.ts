import { BaseSequencer } from 'vitest/node';

/** Files start in this order, and then the rest, so that no long one is left to run alone at the end. */
const LONGEST_FIRST = [
  // These spend minutes waiting for PostgreSQL's timeouts.
  /(locks|outages)\.test\.ts$/,
  // These start processes and browsers.
  /\/test\/(server|web|cli|clients)\/[^/]*$/,
  /\/test\/(api\/)?[^/]*$/,
  /ledger\.test\.ts$/,
];

function rank({ moduleId }) {
  const place = LONGEST_FIRST.findIndex((pattern) => pattern.test(moduleId));
  return place === -1 ? LONGEST_FIRST.length : place;
}

export class LongestFirst extends BaseSequencer {
  async sort(files) {
    // A worker keeps its modules only while its next file is of the same project, so the simulation's stay together.
    const order = (file) => (file.project.name === 'simulation' ? -1 : rank(file));
    return (await super.sort(files)).sort((a, b) => order(a) - order(b));
  }
}
