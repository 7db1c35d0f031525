export { MAX_FILE_BYTES, readRules } from './read.ts';
export { toCsv } from './table.ts';
