// A database whose default privileges grant every new table to other roles, as on some hosts.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { backend, select, sql, tools } from '../support/backend.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { wholeDatabase } from '../support/databases.ts';
import { fillWithFormat } from '../support/history.js';

const [DUMP, RESTORE] = readFileSync(join(ROOT, 'docs/operating.md'), 'utf8').match(/^pg_(dump|restore) .*/gm);

async function newRole() {
  const role = `r${randomUUID().replaceAll('-', '')}`;
  await sql(tools.postgres, `create role ${role}`);
  onTestFinished(async () => void (await sql(tools.postgres, `drop role ${role}`)));
  return role;
}

async function generousDatabase(role) {
  const { href: url } = (await wholeDatabase()).url;
  await sql(
    url,
    `alter default privileges in schema public grant all on tables to ${role};
    alter default privileges grant select on tables to public;
    create table other_programs (n int)`,
  );
  return url;
}

/** Each right that the role has, through `public` too, as `table privilege`. The other program's are counted once. */
async function rightsOf(role, url) {
  const { rows } = await sql(
    url,
    `select distinct case tablename when 'other_programs' then tablename else tablename || ' ' || privilege end as given
    from pg_tables, unnest('{select,insert,update,delete,truncate,references,trigger}'::text[]) privilege
    where schemaname = 'public' and has_table_privilege('${role}', schemaname || '.' || tablename, privilege) order by 1`,
  );
  return rows.map(({ given }) => given);
}

describe.skipIf(!tools.postgres)('default privileges', () => {
  test.each([0, 1, 3])('give no right to a database that starts from format %i', async (format) => {
    const role = await newRole();
    const url = await generousDatabase(role);
    if (format > 0) await fillWithFormat(format, url);
    await backend(url);
    expect(await rightsOf(role, url)).toEqual(['other_programs']);
  });

  test('are not mistaken for a right that is granted by name between two starts', async () => {
    const role = await newRole();
    const url = await generousDatabase(role);
    const server = await backend(url);
    await server.stop();
    await sql(url, `grant select on ratings to ${role}`);
    await server.start();
    expect(await rightsOf(role, url)).toEqual(['other_programs', 'ratings select']);
  });

  test('give none after a restore, there or elsewhere, while a right that was granted by name stays', async () => {
    const [role, reporter] = [await newRole(), await newRole()];
    const [url, elsewhere] = [await generousDatabase(role), await generousDatabase(role)];
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const server = await backend(url);
    const { id } = await server.pair();
    await sql(url, `grant select on ratings to ${role}; grant select on players to ${reporter}`);
    const expectOnlyThose = async (db) => {
      expect(await rightsOf(role, db)).toEqual(['other_programs', 'ratings select']);
      expect(await rightsOf(reporter, db)).toEqual(['other_programs', 'players select']);
    };
    vi.advanceTimersByTime(60_000);
    await expect
      .poll(() => select(url, 'select data from throwdown_grants'))
      .toEqual([{ data: expect.stringContaining(role) }]);
    await expectOnlyThose(url);

    const cwd = scratch();
    await execa(DUMP, { shell: true, cwd, env: { RPS_DB: url } });
    for (const db of [url, elsewhere]) {
      await server.stop();
      await execa(RESTORE, { shell: true, cwd, env: { RPS_DB: db } });
      await server.start({ db });
      await expectOnlyThose(db);
      expect((await server.watcher.match(id)).status).toBe('playing');
    }
  });
});
