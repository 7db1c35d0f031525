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

export default defineConfig({
  root: 'src/web',
  // Relative, so that the page works under a proxy's path prefix.
  base: './',
  plugins: [parts, gzip],
  logLevel: 'warn',
  build: {
    // These are the oldest browsers that index.html and docs/page.md name.
    target: ['safari16.4', 'ios16.4', 'chrome111', 'firefox115'],
    outDir: '../../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
  },
});
