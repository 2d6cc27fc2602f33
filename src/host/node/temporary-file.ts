import { createHash, randomUUID } from 'node:crypto';
import { readlinkSync, rmSync } from 'node:fs';
import { readdir, rename, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf } from '../../storage/input-error';

const NAME = /^\.treebank-lens-(?:(?<machine>\w{8})\.(?<pid>\d+)\.)?[\da-f-]{36}\.(?:tmp|lock)$/;
/** A lock is needed for a few calls to the file system, so one that is this old has a stalled owner. */
const LONGEST_LOCK_MS = 3000;
/** Whether a process on another machine lives shows only in what it writes. */
const LONGEST_SILENCE_MS = 24 * 3600_000;

/** Names the place where our process id means us. A container may share its host's name. */
const MACHINE = createHash('sha256')
  .update(hostname() + process.platform + pidNamespace())
  .digest('hex')
  .slice(0, 8);

/**
 * A file's next content, which is also its folder's lock while its name ends in `.lock`. Whoever takes
 * the lock from a stalled owner thereby takes the file that the owner would rename, so no timing lets
 * two writers through. A lock that is a file of its own, as `proper-lockfile`'s is, cannot promise that.
 */
export class TemporaryFile {
  readonly path: string;
  private readonly lock: string;

  constructor(private readonly folder: string) {
    const stem = join(folder, `.treebank-lens-${MACHINE}.${process.pid}.${randomUUID()}`);
    [this.path, this.lock] = [`${stem}.tmp`, `${stem}.lock`];
  }

  /** Renames it, unless `check` throws. No other writer in the folder comes between the two. */
  async replace(target: string, check: () => Promise<void>): Promise<void> {
    for (;;) {
      await rename(this.path, this.lock).catch(async (error: unknown) => {
        // An earlier call may have failed while it had the lock.
        if (!(await stat(this.lock).catch(() => false))) throw error;
      });
      if (await this.isOnlyLock()) {
        await check();
        if (await renamedUnlessGone(this.lock, target)) return;
      }
      // Rivals see each other and both give way, so they must not come back together.
      await renamedUnlessGone(this.lock, this.path);
      await setTimeout(Math.random() * 30);
    }
  }

  /** Never throws, since a leftover must not hide the failure that left it. */
  readonly remove = (): void => [this.lock, this.path].forEach(removeIfPossible);

  /** On the way, clears what killed processes left, and takes the lock from stalled ones. */
  private async isOnlyLock(): Promise<boolean> {
    let isOnly = true;
    for (const name of await readdir(this.folder)) {
      const writer = NAME.exec(name)?.groups;
      if (!writer) continue;
      const path = join(this.folder, name);
      if (path === this.lock) continue;
      const status = await stat(path).catch(() => undefined);
      const age = status ? Math.abs(Date.now() - status.ctimeMs) : 0;
      const isLock = name.endsWith('.lock');
      const isDead =
        writer.machine === MACHINE ? !isRunning(Number(writer.pid)) : age > LONGEST_SILENCE_MS;
      if (isDead) removeIfPossible(path);
      else if (isLock && age > LONGEST_LOCK_MS)
        await renamedUnlessGone(path, path.replace(/lock$/, 'tmp'));
      else if (isLock) isOnly = false;
    }
    return isOnly;
  }
}

async function renamedUnlessGone(from: string, to: string): Promise<boolean> {
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

function removeIfPossible(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // A later write tries again.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

function pidNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}
