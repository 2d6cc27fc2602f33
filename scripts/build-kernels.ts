import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE = 'src/model/assembly';
const TARGET = 'dist/kernels.wasm';

/** Compiles the AssemblyScript kernels, unless they are newer than their source. */
export function buildKernels(): void {
  const modified = (path: string): number =>
    statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(SOURCE).map((name) => join(SOURCE, name));
  if (sources.every((source) => modified(source) < modified(TARGET))) return;

  execFileSync(
    process.execPath,
    [
      'node_modules/assemblyscript/bin/asc.js',
      join(SOURCE, 'index.ts'),
      ...['--outFile', TARGET, '-O3', '--noAssert', '--runtime', 'stub'],
      ...['--enable', 'simd,threads', '--importMemory', '--noExportMemory', '--sharedMemory'],
      ...['--initialMemory', '1', '--maximumMemory', '32768'],
    ],
    { stdio: 'inherit' },
  );
}
