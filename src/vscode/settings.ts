import { platform } from '#platform';
import * as vscode from 'vscode';
import type { Level } from '../conllu/validation';
import { SEVERITIES, type Severity } from '../findings/finding';
import { DEFAULT_THRESHOLDS } from '../findings/thresholds';
import type { Uri } from '../host/uri';
import { DEFAULT_TIME_LIMIT } from '../search/request';
import type { SettingValues } from '../service/state/settings';
import { OFFICIAL_DATA } from '../storage/language-download';

export const LANGUAGE = 'conllu';
const SECTION = 'treebankLens';

/** package.json declares each setting. `fallback` also stands in for a value of the wrong type. */
export function setting<Value>(name: string, fallback: Value): Value {
  const value = vscode.workspace.getConfiguration(SECTION).get<Value>(name);
  return value !== null && typeof value === typeof fallback ? (value as Value) : fallback;
}

/** Writes where the value in force comes from, or else for the user. */
export function updateSetting(name: string, value: unknown): Thenable<void> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  return settings.update(name, value, settings.inspect(name)?.workspaceValue === undefined);
}

/** With no names, for any of them. */
export function onSettingsChanged(
  names: readonly string[],
  listener: () => void,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    const sections = names.length > 0 ? names.map((name) => `${SECTION}.${name}`) : [SECTION];
    if (sections.some((section) => event.affectsConfiguration(section))) listener();
  });
}

export function settingValues(): SettingValues {
  return {
    isTrusted: vscode.workspace.isTrusted,
    thresholds: {
      unlikelyBelow: setting('attachments.unlikelyBelow', DEFAULT_THRESHOLDS.unlikelyBelow),
      sureAbove: setting('attachments.sureAbove', DEFAULT_THRESHOLDS.sureAbove),
      budget: setting('attachments.budget', DEFAULT_THRESHOLDS.budget),
    },
    severities: {
      'unlikely-attachment': severity('attachments.unlikelySeverity', 'warning'),
      'uncertain-attachment': severity('attachments.uncertainSeverity', 'off'),
      'deps-mismatch': severity('enhanced.mismatchSeverity', 'warning'),
      'unlikely-tag': severity('tags.unlikelySeverity', 'warning'),
      'unlikely-lemma': severity('lemmas.unlikelySeverity', 'warning'),
      'unlikely-features': severity('features.unlikelySeverity', 'warning'),
      'unlikely-xpos': severity('xpos.unlikelySeverity', 'warning'),
      'unlikely-subtype': severity('subtypes.unlikelySeverity', 'warning'),
      'inconsistent-annotation': severity('consistency.severity', 'warning'),
    },
    model: path('model'),
    multiRoot: setting('multiRoot', false),
    treebanks: setting('treebanks', {}),
    validation: {
      level: (setting('validation.level', 0) || undefined) as Level | undefined,
      silenced: setting<string[]>('validation.ignore', []),
      language: setting('validation.language', '') || undefined,
      strict: setting('validation.strict', false),
      dataFolder: path('validation.dataFolder'),
    },
    dataSource: setting('validation.dataSource', '') || OFFICIAL_DATA,
    since: setting('since', '').trim() || undefined,
    timeLimit: Math.max(setting('search.timeLimit', DEFAULT_TIME_LIMIT), 0.1),
  };
}

function severity(name: string, fallback: Severity | 'off'): Severity | 'off' {
  return SEVERITIES.find((known) => known === setting(name, fallback)) ?? 'off';
}

/** Absolute, or relative to the first folder of the workspace. */
function path(name: string): Uri | undefined {
  const folder = vscode.workspace.workspaceFolders?.at(0)?.uri.toString();
  return setting(name, '') === '' ? undefined : platform.resolve(folder, setting(name, ''));
}
