// code-server is VS Code's workbench and Node extension host, served to a browser. It stands in
// wherever the desktop program cannot be downloaded or has no display.
import { execFile, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { onExit } from 'signal-exit';
import { cacheFolder, removeFolder, temporaryFolder } from './folders';
import { createProfile, type Settings } from './profile';
import { findProgram } from './programs';

const version = process.env.TREEBANK_LENS_CODE_SERVER ?? '4.114.0';
const installation = join(cacheFolder, `code-server-${version}`);
// Its own Node: under Node 20 the server starts, but the extension host hangs.
const node = join(installation, 'bin', 'node');
const entry = join(installation, 'share', 'code-server', 'out', 'node', 'entry.js');

export interface ServerOptions {
  /** A `.vsix` to install first. */
  vsix?: string;
  settings?: Settings;
  password?: string;
  /** Leaves workspace trust on, so that a new folder opens in Restricted Mode. */
  restricted?: boolean;
  environment?: Record<string, string>;
}

/** What a window opens. Every value is an absolute path. */
export interface WindowPaths {
  folder: string;
  openFile?: string;
  extensionDevelopmentPath?: string;
  extensionTestsPath?: string;
}

export interface CodeServer {
  /** Holds its profile. */
  readonly home: string;
  windowUrl(paths: WindowPaths): string;
  stop(): Promise<void>;
}

/** Starts a server with a clean profile on a free loopback port. It ends with this process. */
export async function startCodeServer(options: ServerOptions = {}): Promise<CodeServer> {
  const home = temporaryFolder();
  const command = [entry, ...configure(home, options)];
  const env = { ...isolatedEnvironment(home), ...options.environment };
  // A test that is killed outright cannot stop its server, so an open one stops when left alone.
  if (!options.password) env.CODE_SERVER_IDLE_TIMEOUT_SECONDS = '300';
  if (options.vsix) {
    await promisify(execFile)(node, [...command, '--install-extension', options.vsix], { env });
  }

  // In a process group of its own, so that one signal also ends its extension hosts.
  const server = spawn(node, command, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const forgetExit = onExit(() => endGroup(server));
  const closed = once(server, 'close');
  const origin = await listeningAddress(server);
  return {
    home,
    windowUrl: (paths) => windowUrl(origin, paths),
    async stop() {
      forgetExit();
      endGroup(server);
      await closed;
      removeFolder(home);
    },
  };
}

/** Whether code-server is there, after installing it from conda-forge if need be. */
export function provideCodeServer(): boolean {
  const micromamba = findProgram(['micromamba']);
  if (!existsSync(entry) && micromamba && process.platform !== 'win32') {
    console.error(`Installing code-server ${version} in ${installation}`);
    const source = ['--override-channels', '--channel', 'conda-forge', `code-server=${version}`];
    spawnSync(micromamba, ['create', '--yes', '--quiet', '--prefix', installation, ...source], {
      stdio: ['ignore', 2, 2],
    });
  }
  return existsSync(entry);
}

function configure(home: string, { settings, password, restricted }: ServerOptions): string[] {
  // JSON is YAML. The password is in a private file, where `ps` does not show it.
  const config = join(home, 'config.yaml');
  const authentication = password ? { auth: 'password', password } : { auth: 'none' };
  writeFileSync(config, JSON.stringify(authentication), { mode: 0o600 });
  return [
    `--config=${config}`,
    ...createProfile(home, settings),
    '--bind-addr=127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    '--ignore-last-opened',
    ...(restricted ? [] : ['--disable-workspace-trust']),
  ];
}

function isolatedEnvironment(home: string): NodeJS.ProcessEnv {
  // These would override the configuration, or hand the call to the editor that we run inside.
  const overriding = /^(PORT|(HASHED_)?PASSWORD|CODE_SERVER_.*|VSCODE_.*)$/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !overriding.test(name))),
    EXTENSIONS_GALLERY: '{}',
    XDG_CACHE_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
  };
}

function listeningAddress(server: ChildProcess): Promise<URL> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-10_000);
      const address = /listening on (http:\S+)\s/.exec(output)?.[1];
      if (address) resolve(new URL(address));
    };
    server.stdout?.on('data', read);
    server.stderr?.on('data', read);
    server.on('error', reject);
    server.on('close', () => reject(new Error(`code-server did not start:\n${output}`)));
  });
}

function windowUrl(origin: URL, { folder, ...paths }: WindowPaths): string {
  const payload = Object.entries(paths).flatMap(([name, path]) =>
    path ? [[name, `vscode-remote://${origin.host}${pathToFileURL(path).pathname}`]] : [],
  );
  const query = new URLSearchParams({ folder, payload: JSON.stringify(payload) });
  return `${origin.origin}/?${query.toString()}`;
}

function endGroup(server: ChildProcess): void {
  try {
    if (server.pid) process.kill(-server.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
