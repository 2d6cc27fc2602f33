import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../workbench/folders';

interface Cost {
  /** Of the CPU, start-up included. */
  readonly seconds: number;
  /** Resident at the peak. */
  readonly megabytes: number;
}

/** The built command line in a process of its own, which reports its use of resources as it exits. */
export function costOfCommand(...args: string[]): Cost {
  return costOfBuild('.', args);
}

/** @param folder Of a built checkout. */
export function costOfBuild(folder: string, args: readonly string[]): Cost {
  const reporter = join(temporaryFolder(), 'usage.cjs');
  writeFileSync(
    reporter,
    // On Linux, `maxRSS` starts from that of the parent.
    `const fs = require('fs');
    const status = () => fs.readFileSync('/proc/self/status', 'utf8');
    const peak = () => process.platform === 'linux' ? /VmHWM:\\s*(\\d+)/.exec(status())[1] : process.resourceUsage().maxRSS;
    if (require('worker_threads').isMainThread)
      process.on('exit', () => fs.writeSync(3, JSON.stringify({ ...process.cpuUsage(), rss: 1024 * peak() })));`,
  );
  const { status, output } = spawnSync(
    process.execPath,
    ['--require', reporter, join(folder, 'dist', 'cli.js'), ...args],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'], maxBuffer: Infinity },
  );
  if (status !== 0 && status !== 1) throw new Error(`${args[0]} failed: ${output[2]}`);
  const { user, system, rss }: Record<string, number> = JSON.parse(String(output[3]));
  return { seconds: (user + system) / 1e6, megabytes: rss / 1e6 };
}

/** The CPU seconds of a shell's command and all its descendants, and what it printed. */
export function timedInShell(
  script: string,
  args: readonly string[],
  env = process.env,
): { seconds: number; output: string } {
  const { stdout } = spawnSync('sh', ['-c', `${script}; times`, 'sh', ...args], {
    env,
    encoding: 'utf8',
  });
  const seconds = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { seconds, output: stdout };
}
