import type * as vscode from 'vscode';
import { registerExceptions } from './exceptions';
import { registerFixes } from './fixes';
import { registerNavigation } from './navigation';
import { registerNotices } from './notices';
import { registerSync } from './sync';
import { registerDiagnostics } from './diagnostics';
import { registerInspector } from './inspector';
import { Lens } from './lens';
import { registerLexicon } from './lexicon';
import { registerOutline } from './outline';
import { registerAdaptation } from './adaptation';
import { registerProject } from './project';
import { registerReview } from './review';
import { registerSamples } from './samples';
import { registerSourceCommands } from './source-commands';
import { registerValidation } from './validation';
import { registerTyping } from './typing';
import { registerStructure } from './structure';
import { registerStructureMenu } from './structure-menu';
import { registerTreebankView } from './treebank-view';
import { registerFillIn } from './fill-in';
import { registerCompare } from './compare';
import { registerSearch } from './search';
import { registerText } from './text';
import { registerStatusBar } from './status-bar';

/** Each feature registers itself with VS Code, and returns what undoes that. */
const FEATURES: readonly ((lens: Lens) => vscode.Disposable[])[] = [
  registerSync,
  registerProject,
  registerNotices,
  registerOutline,
  registerDiagnostics,
  registerFixes,
  registerExceptions,
  registerNavigation,
  registerStatusBar,
  registerInspector,
  registerSourceCommands,
  registerValidation,
  registerTyping,
  registerStructure,
  registerStructureMenu,
  registerTreebankView,
  registerFillIn,
  registerText,
  registerCompare,
  registerSearch,
  registerAdaptation,
  registerReview,
  registerLexicon,
  registerSamples,
];

export function activate(context: vscode.ExtensionContext): void {
  const lens = new Lens(context);
  context.subscriptions.push(lens, ...FEATURES.flatMap((register) => register(lens)));
}
