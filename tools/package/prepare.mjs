// `prepare` is the one script that npm runs both for `npm pack` and for an install from git. It also runs after every
// `npm install` in a checkout, where there is nothing to do. Only when it packs does npm say what it resolved.
import { assemble } from './assemble.mjs';

if (process.env.npm_package_resolved) {
  // The build may run `npm install`, which must not pack in its turn, nor take up `--global` or `--dry-run`.
  for (const name of ['npm_package_resolved', 'npm_config_global', 'npm_config_dry_run'])
    delete process.env[name];
  await assemble();
}
