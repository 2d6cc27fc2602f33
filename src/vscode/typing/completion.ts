import * as vscode from 'vscode';
import { asLabel } from '../../service/escape-markdown';
import type { Completion } from '../../service/features/typing/completion';
import type { Lens } from '../lens';
import { signalOf } from '../progress';
import { rangeOf } from '../ranges';
import { LANGUAGE } from '../settings';

const { Reference, EnumMember, Property } = vscode.CompletionItemKind;
const KINDS = { word: Reference, label: EnumMember, feature: Property };

export function registerCompletion(lens: Lens): vscode.Disposable[] {
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, token) {
      const file = lens.fileOf(document);
      const found = file && (await lens.completionsAt(file, position, signalOf(token)));
      const items = found?.map((completion, index) => itemOf(completion, position.line, index));
      return items && new vscode.CompletionList(items, true);
    },
  };
  return [vscode.languages.registerCompletionItemProvider(LANGUAGE, provider, '|', '=', ',', ':')];
}

function itemOf(completion: Completion, line: number, index: number): vscode.CompletionItem {
  const { text, name, description, guideline, kind, span } = completion;
  const label = name === undefined ? { label: text } : { label: asLabel(name), detail: ` ${text}` };
  const item = new vscode.CompletionItem({ ...label, description }, KINDS[kind]);
  item.range = rangeOf({ line, span });
  item.insertText = completion.insertion;
  item.filterText = completion.filter;
  item.sortText = String(index).padStart(5, '0');
  item.preselect = completion.isPresent;
  if (guideline) item.documentation = new vscode.MarkdownString(`[Guideline](${guideline})`);
  if (kind === 'feature')
    item.command = { title: 'Choose a value', command: 'editor.action.triggerSuggest' };
  return item;
}
