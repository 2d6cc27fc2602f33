import * as vscode from 'vscode';
import type { Sentence } from '../conllu/sentence';
import type { Finding } from '../findings/finding';
import type { ShownHighlight } from '../protocol/messages';
import type { TreebankFile } from '../service/state/treebank';

type Highlight = ShownHighlight & { readonly sentence: Sentence };

/** Lets a feature mark the text and the tree without knowing the diagnostics or the panel. */
export class Overlays {
  private readonly providers = new Set<(file: TreebankFile) => readonly Finding[]>();
  private readonly changed = new vscode.EventEmitter<void>();
  private current: Highlight | undefined;

  readonly onDidChange = this.changed.event;

  get highlight(): Highlight | undefined {
    return this.current;
  }

  point(highlight: Highlight | undefined): void {
    this.current = highlight;
    this.refresh();
  }

  /** The provider's findings share the file's budget. It must answer at once, from what it holds. */
  addFindings(provider: (file: TreebankFile) => readonly Finding[]): vscode.Disposable {
    this.providers.add(provider);
    return new vscode.Disposable(() => this.providers.delete(provider));
  }

  findingsIn(file: TreebankFile): Finding[] {
    return [...this.providers].flatMap((provider) => provider(file));
  }

  /** To be called when a provider has something new. */
  refresh(): void {
    this.changed.fire();
  }
}
