import { restore } from '../../store/sqlite/backup.ts';
import { print } from '../output.ts';

export default function (file: string, { db }: { db: string }) {
  const kept = restore(db, file);
  return print(`Restored ${db} from ${file}.${kept ? ` The database that it replaced is now ${kept}.` : ''}\n`);
}
