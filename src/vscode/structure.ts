import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import { PROMPTS } from '../service/features/prompts/commands';
import type { Ask } from '../service/features/prompts/prompt';
import type { TreebankFile } from '../service/state/treebank';
import type { Lines } from '../service/state/view';
import { commandOnFile } from './commands';
import { report } from './history';
import type { Lens } from './lens';
import { pick } from './picking';

const ask: Ask = {
  text: ({ prompt, ...options }, refusalOf) =>
    vscode.window.showInputBox({
      ...options,
      prompt: asLabel(prompt),
      validateInput(value) {
        const refusal = refusalOf(value);
        return refusal && asLabel(refusal);
      },
    }),
  choice: async (question, choices) => (await pick(choices, question, (one) => one))?.value,
};

export function registerStructure(lens: Lens): vscode.Disposable[] {
  return Object.entries(PROMPTS).map(([name, prompt]) =>
    commandOnFile(lens, name, async (file) => {
      const cursor = lens.cursor.line;
      const selected = selectedLines(file) ?? [cursor, cursor];
      report(await lens.promptAndApply(file, { cursor, selected }, prompt, ask));
    }),
  );
}

function selectedLines({ uri }: TreebankFile): Lines | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.toString() !== uri) return undefined;
  const { start, end } = editor.selection;
  // A selection of whole lines ends at the start of the next one.
  return [start.line, Math.max(start.line, end.line - Number(end.character === 0))];
}
