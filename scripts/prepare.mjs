// npm runs this before it packs the project, which it also does to install it from a git URL.
import { mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { prepare, root } from './project.mjs';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

/**
 * To prepare a git URL, npm runs `npm install` in a passing clone. Under `-g` that inherits the flag, and
 * links the clone where the package is about to be unpacked, so that the package vanishes with the clone.
 * It also wipes whatever was there: `bundleDependencies` makes npm unpack us first, while that is nothing.
 */
function unlinkClone() {
  const place = path.join(env.npm_config_global_prefix, 'lib/node_modules', env.npm_package_name);
  if (realpathSync(place) !== realpathSync(root)) return;
  unlinkSync(place);
  mkdirSync(place);
}

const isInstallInClone = env._PACOTE_NO_PREPARE_ !== undefined;
const isInstallInCheckout =
  !isGlobal &&
  !['pack', 'publish'].includes(env.npm_command) &&
  realpathSync(env.npm_config_local_prefix ?? root) === realpathSync(root);

if (isInstallInClone && isGlobal) unlinkClone();
if (!isInstallInClone && !isInstallInCheckout) prepare();
