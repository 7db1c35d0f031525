import { defineConfig } from 'vite';
import { gzip } from './vite.config.ts';

/** Builds `throwdown/client` as one module with no imports, beside the page, for the server to serve as /client.js. */
export default defineConfig({
  plugins: [gzip],
  logLevel: 'warn',
  build: {
    outDir: 'dist/web',
    emptyOutDir: false,
    lib: { entry: 'src/client/index.ts', formats: ['es'], fileName: () => 'client.js' },
    // Vite leaves a library's white space in, for other bundlers, but this file goes straight to browsers.
    rolldownOptions: { output: { minify: true } },
  },
});
