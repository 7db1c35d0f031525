export { toCsv } from './csv.ts';
export { readRules } from './read.ts';
export { MAX_FILE_BYTES } from './text.ts';
