import { backup } from '../../store/sqlite/backup.ts';
import { print } from '../output.ts';

export default function (file: string, { db }: { db: string }) {
  backup(db, file);
  return print(`Backed up ${db} to ${file}.\n`);
}
