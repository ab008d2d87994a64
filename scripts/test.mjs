import { findProgram } from './programs.mjs';
import { prepare, run } from './project.mjs';

/** Debian's package for each thing the tests run, and the programs that show it is there. */
const NEEDS = {
  git: ['git'],
  'git-lfs': ['git-lfs'],
  'openssh-client': ['ssh-keygen'],
  gpg: ['gpg'],
  'gpg-agent': ['gpg-agent'],
  bubblewrap: ['bwrap'],
  postgresql: ['initdb'],
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  'python3-pytest': ['pytest-3'],
  'golang-go': ['go'],
  make: ['make'],
  cargo: ['cargo'],
};

const missing = Object.keys(NEEDS).filter((name) => !NEEDS[name].some(findProgram));
if (missing.length > 0) {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) {
    console.error(`The tests need ${missing.join(', ')}. On Debian or Ubuntu:\n`);
    console.error(`  sudo apt-get install ${missing.join(' ')}\n`);
    console.error('Elsewhere, install them with your package manager and put them on the PATH.');
    process.exit(1);
  }
  run('apt-get', ['update']);
  run('apt-get', ['install', '--yes', '--no-install-recommends', ...missing], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

prepare();
run('npx', ['vitest', 'run']);
run('npx', ['playwright', 'test']);
