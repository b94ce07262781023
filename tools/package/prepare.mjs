import { assemble } from './assemble.mjs';

// npm hands `--global` on to the install that it runs in its clone, and the two then write over each other.
if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_) {
  console.error(
    'npm cannot install this globally from git. Run `npm pack <the URL>`, and install that file.',
  );
  process.exit(1);
}

// `prepare` is the one script that npm runs both for `npm pack` and for an install from git. It also runs after every
// `npm install` in a checkout, where there is nothing to do. Only when it packs does npm say what it resolved.
if (process.env.npm_package_resolved) {
  // The build may run `npm install`, which must not pack in its turn, nor take up this command's options.
  for (const name of ['npm_package_resolved', 'npm_config_global', 'npm_config_dry_run', 'npm_config_json'])
    delete process.env[name];
  await assemble();
}
