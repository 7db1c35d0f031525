// A database can be set to grant rights on every new table, and some hosts set it so. Whoever got them could read pending
// gestures and write tokens, so each start takes back the rights that such defaults have given, and leaves the others.
//
// PostgreSQL does not say where a right came from. But defaults apply only when a table is made, by a migration or by a
// restore. So each look notes the tables and their rights, and the next trusts whatever has been granted on a table since.
import type { Log, Sql } from '../sql.ts';
import { TABLES } from '../writes.ts';

/** As an array in SQL. */
const OWN_TABLES = `{${TABLES},throwdown_format,throwdown_grants}`;

interface Grant {
  table: string;
  /** As it is written in SQL. */
  role: string;
  privilege: string;
}

/** What the last look left. */
interface Note {
  /** Each table's object id, which a table that is made anew does not keep. */
  oids: Record<string, number>;
  grants: Grant[];
}

const OIDS = 'select name, to_regclass(name)::oid::bigint as oid from unnest($1::text[]) name';

const GRANTS = `
  select relname as table, given.privilege_type as privilege,
    case given.grantee when 0 then 'public' else given.grantee::regrole::text end as role,
    exists (
      select from pg_default_acl, aclexplode(defaclacl) usual
      where defaclobjtype = 'r' and defaclnamespace in (0, relnamespace)
        and usual.grantee = given.grantee and usual.privilege_type = given.privilege_type
    ) as "isDefault"
  from pg_class, aclexplode(relacl) given
  where oid in (select to_regclass(name) from unnest($1::text[]) name)
    and given.grantee <> relowner and pg_has_role(relowner, 'usage')`;

// A row that has been restored was written by another transaction than the one that it names.
const READ_NOTE = 'select data, xmin::text::bigint = written_in % 4294967296 as "isOriginal" from throwdown_grants';
const WRITE_NOTE = `insert into throwdown_grants values ('last look', txid_current(), $1)
  on conflict (id) do update set written_in = excluded.written_in, data = excluded.data`;

/** Call it first in the transaction that makes or migrates the tables, so that nobody ever sees them with those rights. */
export async function revokeDefaultGrants(db: Sql, log: Log): Promise<void> {
  const [stored] = await db.query<{ data: string; isOriginal: boolean }>(READ_NOTE);
  const before: Note = stored ? JSON.parse(stored.data) : { oids: {}, grants: [] };
  const tables = await db.query<{ name: string; oid: number }>(OIDS, OWN_TABLES);
  const oids = Object.fromEntries(tables.map(({ name, oid }) => [name, oid]));

  const isNewTable = (table: string) => !stored?.isOriginal || before.oids[table] !== oids[table];
  const wasGrantedByName = (grant: Grant) => before.grants.some((noted) => isSameGrant(noted, grant));
  const grants: Grant[] = [];
  const fromDefaults: Grant[] = [];
  for (const { isDefault, ...grant } of await db.query<Grant & { isDefault: boolean }>(GRANTS, OWN_TABLES)) {
    const isFromDefaults = isDefault && isNewTable(grant.table) && !wasGrantedByName(grant);
    (isFromDefaults ? fromDefaults : grants).push(grant);
  }
  for (const { privilege, table, role } of fromDefaults) {
    await db.query(`revoke ${privilege} on ${table} from ${role} cascade`);
  }
  const roles = [...new Set(fromDefaults.map(({ role }) => role))].join(', ');
  if (roles)
    log('warn', `Took back the rights that default privileges gave to ${roles}. A right granted by name stays.`);
  await db.query(WRITE_NOTE, JSON.stringify({ oids, grants } satisfies Note));
}

const isSameGrant = (one: Grant, other: Grant): boolean =>
  one.table === other.table && one.role === other.role && one.privilege === other.privilege;
