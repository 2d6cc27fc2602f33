import type * as vscode from 'vscode';
import { registerAdaptation } from './adaptation';
import { registerCompare } from './compare';
import { registerDiagnostics } from './diagnostics';
import { registerExceptions } from './exceptions';
import { registerFillIn } from './fill-in';
import { registerFixes } from './fixes';
import { registerHistory } from './history';
import { registerInspector } from './inspector';
import { Lens } from './lens';
import { registerLexicon } from './lexicon';
import { registerNavigation } from './navigation';
import { registerNotices } from './notices';
import { registerOutline } from './outline';
import { registerProject } from './project';
import { registerReview } from './review';
import { registerSamples } from './samples';
import { registerSearch } from './search';
import { registerSourceCommands } from './source-commands';
import { registerStatusBar } from './status-bar';
import { registerStructure } from './structure';
import { registerStructureMenu } from './structure-menu';
import { registerSync } from './sync';
import { registerText } from './text';
import { registerTreebankView } from './treebank-view';
import { registerAlignment } from './typing/alignment';
import { registerArrowKeys } from './typing/arrow-keys';
import { registerCompletion } from './typing/completion';
import { registerHeadHints } from './typing/head-hints';
import { registerHeadNavigation } from './typing/head-navigation';
import { registerValidation } from './validation';

/** Each feature registers itself with VS Code, and returns what undoes that. */
const FEATURES: readonly ((lens: Lens) => vscode.Disposable[])[] = [
  registerSync,
  registerProject,
  registerHistory,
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
  registerCompletion,
  registerHeadHints,
  registerHeadNavigation,
  registerAlignment,
  registerArrowKeys,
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
