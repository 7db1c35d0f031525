// The page chooses between the parts of a match of two and those of a group here. Each has its own folder.
import { isGroup } from '../../client/group-words.ts';
import type { Match } from '../../client/index.ts';
import { GROUP_PARTS } from './group/parts.tsx';
import { PAIR_PARTS } from './pair/parts.tsx';
import type { Parts } from './parts.ts';

export const partsFor = (match: Match): Parts => (isGroup(match) ? GROUP_PARTS : PAIR_PARTS);
