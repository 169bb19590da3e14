import { defineConfig } from 'vite';
import { librariesIn, licenses } from '../licenses.mjs';

/** Vite bundles each worker apart, before the page, and its own list of licences leaves them out. */
const inWorkers: string[] = [];

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses let the build be served from any folder of any static host.
  base: './',
  resolve: { extensions: ['.browser.ts', '.ts', '.tsx', '.mjs', '.js', '.json'] },
  plugins: [licenses(inWorkers)],
  worker: {
    format: 'es',
    plugins: () => [
      {
        name: 'libraries',
        generateBundle: (_, bundle) => void inWorkers.push(...librariesIn(bundle)),
      },
    ],
  },
  build: {
    outDir: '../dist/studio',
    emptyOutDir: true,
    chunkSizeWarningLimit: 700,
  },
  server: {
    headers: {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  },
});
