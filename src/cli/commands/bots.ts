import { ROSTER } from '../../bots/roster.ts';
import { print } from '../output.ts';
import { table } from '../table.ts';

export default () => print(table(ROSTER.map(({ name, description }) => [name, description])));
