import { existsSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';

const SHARED_MEMORY = '/dev/shm';
const ENOUGH_BYTES = 2 * 1024 ** 3;

function hasRoom(folder) {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize > ENOUGH_BYTES;
}

/** For files that are written often. No test cuts the power, so they are kept in memory where there is room. */
export const MEMORY_FOLDER = existsSync(SHARED_MEMORY) && hasRoom(SHARED_MEMORY) ? SHARED_MEMORY : tmpdir();
