import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export type Settings = Record<string, unknown>;

/** Nothing on screen but the files and the extension, and nothing saved unasked. */
const quietSettings: Settings = {
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

/** For tests and benchmarks: a workbench at rest then uses no processor time. */
export const unattendedSettings: Settings = {
  'editor.cursorBlinking': 'solid',
  'workbench.reduceMotion': 'on',
  // The search for ports to forward reads all of /proc, again and again, in the extension host.
  'remote.autoForwardPorts': false,
  'remote.autoForwardPortsSource': 'output',
};

/** Fills a clean profile, and returns the arguments that make VS Code or code-server use it. */
export function createProfile(folder: string, settings: Settings = {}): string[] {
  const userData = join(folder, 'data');
  writeSettings(join(userData, 'User'), { ...quietSettings, ...settings });
  return [`--user-data-dir=${userData}`, `--extensions-dir=${join(folder, 'extensions')}`];
}

export function writeSettings(folder: string, settings: Settings): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings, null, 2));
}
