import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defaultClientConditions, defineConfig } from 'vite';

/** The gateway sends whichever copy the browser takes, and compresses nothing itself. */
const precompress = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      const bytes = readFileSync(join(dir, name));
      const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
      writeFileSync(join(dir, `${name}.br`), brotliCompressSync(bytes, { params }));
      writeFileSync(join(dir, `${name}.gz`), gzipSync(bytes, { level: 9 }));
    }
  },
};

/** Mantine has one style sheet for all its components, and one for each. This takes just those that are used. */
const usedStyles = {
  name: 'used-styles',
  transform: {
    filter: { id: /@mantine\/core\/.*\.module\.css\.mjs$/ },
    handler: (code, id) =>
      `import '@mantine/core/styles/${basename(id, '.module.css.mjs')}.layer.css';${code}`,
  },
};

/** The server does the validating. Marking the contracts' constants pure lets their schemas go, and Zod with them. */
const pureContracts = {
  name: 'pure-contracts',
  enforce: 'post',
  transform: {
    filter: { id: /libs\/contracts\/src\// },
    handler(code) {
      const values = this.parse(code).body.flatMap((node) => (node.declaration ?? node).declarations ?? []);
      return values.reduceRight(
        (text, { init: { start, end } }) =>
          `${text.slice(0, start)}/* @__PURE__ */ (() => (${text.slice(start, end)}))()${text.slice(end)}`,
        code,
      );
    },
  },
};

export default defineConfig({
  root: import.meta.dirname,
  logLevel: 'error',
  plugins: [usedStyles, pureContracts, precompress],
  resolve: { conditions: ['@warrant/source', ...defaultClientConditions] },
  build: { reportCompressedSize: false },
});
