import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/**
 * Installs those of Debian's packages that are missing, where this runs as root on Debian.
 * @param {...string} names
 * @returns {void}
 */
export function ensureDebianPackages(...names) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  const missing = names.filter((name) => spawnSync('dpkg', ['--status', name]).status !== 0);
  if (missing.length === 0) return;
  console.log(`Installing Debian's ${missing.join(', ')} with apt-get.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', env });
  spawnSync('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...missing], {
    stdio: 'inherit',
    env,
  });
}
