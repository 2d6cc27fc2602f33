// Installs the dependencies when they are missing or older than the lock file. Plain JavaScript,
// because it runs before anything that could compile TypeScript is there.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // When `prepare` brings us here, the flags of the user's own npm command are inherited.
  const overrides = '--global=false --location=project --dry-run=false';
  execSync(`npm ci --include=dev --ignore-scripts ${overrides}`, { stdio: ['ignore', 2, 2] });
}
