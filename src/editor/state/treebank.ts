import type * as vscode from 'vscode';
import { RelationUsage } from '../../analysis/relation-usage';
import type { Sentence } from '../../conllu/sentence';
import { inSlices } from '../pacing';
import type { TreebankFile } from './treebank-file';

export interface TreebankMembers {
  readonly key: string;
  readonly name: string;
  /** Sources first, then release files. */
  readonly uris: readonly vscode.Uri[];
}

/** A set of files with one language and one set of conventions. */
export class Treebank {
  /** The members that are in memory: the open ones, and a sample of the rest. */
  readonly files = new Set<TreebankFile>();
  readonly usage = new RelationUsage();
  private readonly counted = new Set<Sentence>();
  private counting = Promise.resolve();

  constructor(public members: TreebankMembers) {}

  add(file: TreebankFile): void {
    file.treebank?.files.delete(file);
    file.treebank = this;
    this.files.add(file);
  }

  /** Brings `usage` up to date with the text. */
  countUsage(): Promise<void> {
    return (this.counting = this.counting.then(async () => {
      const current = new Set<Sentence>();
      for (const file of [...this.files]) {
        await inSlices(file.document.sentences, ({ sentence }) => {
          current.add(sentence);
          if (!this.counted.has(sentence)) this.usage.add(sentence);
          this.counted.add(sentence);
        });
      }
      await inSlices(this.counted, (sentence) => {
        if (current.has(sentence)) return;
        this.usage.add(sentence, -1);
        this.counted.delete(sentence);
      });
    }));
  }
}
