import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { backend, serve, sqlite, tools } from './support/backend.ts';
import { ROOT, rps, scratch } from './support/cli.ts';

const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);

const sessions = pages.flatMap((page) => blocks(page, 'console')).flatMap((block) => block.split(/^\$ rps /m).slice(1));

test.each(sessions.map((session) => session.trim().split('\n')))(
  'the docs show what `rps %s` prints',
  async (line, ...shown) => {
    expect((await rps(line, { all: true })).all).toBe(shown.join('\n'));
  },
);

test('the docs quote the examples as they are', () => {
  expect(blocks('docs/designing-rules.md', 'yaml')).toContain(read('examples/rules/demolition.yaml'));
  const studio = read('examples/studio/bot.ts') + read('examples/studio/season.ts');
  for (const block of blocks('docs/studio.md', 'ts')) expect(studio).toContain(block);
  expect(read('examples/clients/Play.cs').replace(/^ {8}/gm, '')).toContain(blocks('docs/csharp.md', 'csharp')[0]);
  expect(blocks('README.md', 'yaml')).toContain(read('examples/rules/fire-and-water.yaml'));
  expect(blocks('docs/typescript.md', 'ts')).toContain(read('examples/clients/play.ts'));
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const anchorsIn = (path) => [...read(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
  const broken = [...pages, 'CHANGELOG.md'].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      const leads = existsSync(join(ROOT, path)) && (!anchor || anchorsIn(path).includes(anchor));
      return leads ? [] : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test('every picture that the README gives a width exists', () => {
  const pictures = [...read('README.md').matchAll(/<img src="([^"]*)"/g)].map(([, path]) => path);
  expect(pictures.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("the README's alias works in a folder whose name has a space", async () => {
  const folder = join(scratch(), "amber's games");
  symlinkSync(ROOT, folder);
  const [alias] = read('README.md').match(/^alias .*/m);
  const { stdout } = await execa('sh', { input: `cd "${folder}"\n${alias}\nrps judge rock rock\n` });
  expect(stdout).toBe('Draw.');
});

test('the worked example of a command starts from lines that the source has', () => {
  for (const diff of blocks('docs/architecture.md', 'diff')) {
    const [header, ...lines] = diff.trimEnd().split('\n');
    const source = read(header.replace('--- ', '')).split('\n');
    for (const line of lines.filter((line) => /^[ -]/.test(line))) expect(source).toContain(line.slice(1));
  }
});

test('every source file that the architecture names exists', () => {
  const files = ['src', 'test'].flatMap((root) =>
    readdirSync(join(ROOT, root), { recursive: true }).map((file) => `/${root}/${file}`),
  );
  const named = [...read('docs/architecture.md').matchAll(/`([\w/.-]+\.ts)`/g)].map(([, name]) => name);
  expect(named.filter((name) => !files.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
});

test("the library's examples print what they say", async () => {
  const examples = [...blocks('docs/library.md', 'js'), ...blocks('docs/groups.md', 'js')];
  // Only a module inside the package can import it by its name.
  mkdirSync(join(ROOT, 'build/docs'), { recursive: true });
  for (const [at, example] of examples.entries()) writeFileSync(join(ROOT, `build/docs/${at}.js`), example);
  // They take turns in one process, so that the server's libraries are loaded once.
  const input = examples.map((_, at) => `await import('./build/docs/${at}.js');`).join('\n');
  const { stdout } = await execa('node', ['--input-type=module'], { input, cwd: ROOT });
  const promised = [...examples.join('').matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line);
  expect(stdout.split('\n')).toEqual(promised);
});

test("the designer's game is served", async () => {
  const { watcher } = await serve(await sqlite(), ['--rules', join(ROOT, 'examples/rules/demolition.yaml')]);
  expect((await watcher.judge('dynamite', 'paper', 'demolition')).reason).toBe('Dynamite blows paper away');
});

test.skipIf(!tools.curl)("the README's curl match is played to its end", async () => {
  const { url } = await backend(await sqlite());
  const input = blocks('README.md', 'sh')
    .find((block) => block.includes('curl'))
    .replace('http://127.0.0.1:3000', url);
  expect((await execa('sh', { input })).stdout).toContain('"result":{"winner":1,"by":"score",');
});

test.for([
  ['curl', 'sh examples/clients/play.sh'],
  ['python3', 'python3 examples/clients/play.py'],
  ['mono', blocks('docs/csharp.md', 'sh')[0].trim()],
  ['node', 'node_modules/.bin/tsc -p examples/clients && node build/play.js'],
])('the %s client plays a match', async ([tool, command], { skip }) => {
  skip(tools[tool] === null);
  const { url } = await backend(await sqlite());
  expect((await execa(`${command} ${url}`, { shell: true, cwd: ROOT })).stdout).toMatch(
    /^Round 1: \w[\s\S]*The match is finished.$/,
  );
});
