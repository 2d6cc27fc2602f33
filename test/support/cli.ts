import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** Runs the built command line. */
export async function run(
  args: string[],
  options: { input?: string | Uint8Array; cwd?: string } = {},
) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: options.cwd });
  child.stdin.on('error', () => {}).end(options.input);
  const exited = new Promise<number | null>((done) => child.on('close', done));
  const [stdout, stderr, status] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    exited,
  ]);
  return { status, stdout, stderr };
}

export function jsonLines(output: string) {
  return output
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const folders: string[] = [];
afterAll(() =>
  folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })),
);

/** A temporary folder with these files, removed after the test file. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'treebank-lens-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
