import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** Compresses each file once, so that the server need not do it for each visitor. */
export const gzip: Plugin = {
  name: 'gzip',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle)) {
        const source = gzipSync(file.type === 'chunk' ? file.code : file.source);
        this.emitFile({ type: 'asset', fileName: `${file.fileName}.gz`, source });
      }
    },
  },
};

const PART = '?part';

/** `import url from './module.ts?part'` builds that module as a file of its own, and gives its address. */
const parts: Plugin = {
  name: 'parts',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(PART)) return undefined;
    const file = this.emitFile({ type: 'chunk', id: id.slice(0, -PART.length), preserveSignature: 'strict' });
    return `export default import.meta.ROLLUP_FILE_URL_${file};`;
  },
};

const HELPERS = 'rolldown-runtime';

/**
 * A part that has failed to load is asked for at a new address, but what it imports keeps the old one. So a part may
 * import only what has come with the page. The bundler's own helpers, which are tiny, are sent with it for that reason.
 */
const selfSufficientParts: Plugin = {
  name: 'self-sufficient-parts',
  transformIndexHtml(_, { bundle = {}, chunk: page }) {
    const imported = new Set(Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.imports : [])));
    const late = [...imported].filter((file) => file !== page?.fileName && !page?.imports.includes(file));
    const shared = late.find((file) => !file.includes(HELPERS));
    if (shared) throw new Error(`Parts share ${shared}, which could not be fetched again after a failure. See COPIED.`);
    return late.map((file) => ({ tag: 'script', attrs: { type: 'module', src: `./${file}` }, injectTo: 'head' }));
  },
};

const COPY = '?copy';
const ONLY_FOR_DESIGNER = /\/src\/(web\/designer|rulefile)\//;
/** What the designer has in common with the rules screen's part. None of it holds any state. */
const COPIED = /\/src\/(analysis\/|core\/|web\/components\/(study|grid)\.)|\/node_modules\/(yalps|heap)\//;

/** Gives the designer copies of its own, so that the two parts have no file in common. */
const copies: Plugin = {
  name: 'copies',
  enforce: 'pre',
  async resolveId(source, importer = '', options) {
    if (!importer.endsWith(COPY) && !ONLY_FOR_DESIGNER.test(importer)) return undefined;
    const resolved = await this.resolve(source, importer.replace(COPY, ''), options);
    return resolved && COPIED.test(resolved.id) ? { ...resolved, id: resolved.id + COPY } : resolved;
  },
};

type ModuleGraph = { getModuleInfo(id: string): { importers: readonly string[] } | null };

function isLoadedWithPage(id: string, graph: ModuleGraph): boolean {
  // A set's iterator also visits what is added on the way.
  const users = new Set([id]);
  for (const user of users) for (const importer of graph.getModuleInfo(user)?.importers ?? []) users.add(importer);
  return [...users].some((user) => user.endsWith('.html'));
}

/** The page's own script is one file. Each further file costs every guest a request. */
const PAGE_CHUNK = {
  debugName: 'page',
  name: (id: string, graph: ModuleGraph) => (isLoadedWithPage(id, graph) ? 'page' : null),
};

export default defineConfig({
  root: 'src/web',
  // Relative, so that the page works under a proxy's path prefix.
  base: './',
  plugins: [parts, copies, selfSufficientParts, gzip],
  logLevel: 'warn',
  build: {
    // These are the oldest browsers that index.html and docs/page.md name.
    target: ['safari16.4', 'ios16.4', 'chrome111', 'firefox115'],
    outDir: '../../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // The designer reads no CSV, so it can do without that parser.
      treeshake: { moduleSideEffects: [{ test: /papaparse/, sideEffects: false }] },
      output: { codeSplitting: { groups: [PAGE_CHUNK] } },
    },
  },
});
