import type { Sentence } from '../conllu/sentence';
import type { Tree } from '../trees/tree';
import { agree, annotatedArcs } from '../inference/labelled-marginals';
import { ReliabilityTable, type Prediction } from './reliability';

/** Attachment scores and calibration of a distribution over the annotated words of a treebank. */
export class Evaluation {
  words = 0;
  private withRelation = 0;
  private attached = 0;
  private labelled = 0;
  private readonly reliability = new ReliabilityTable();

  constructor(private readonly options: { readonly subtypes: boolean }) {}

  add(gold: Sentence, { heads, deprels }: Tree, predictions: readonly Prediction[]): void {
    for (const arc of annotatedArcs(gold)) {
      const predicted = { head: heads[arc.word - 1], deprel: deprels?.[arc.word - 1] ?? null };
      const sameLabel = this.options.subtypes
        ? predicted.deprel === arc.deprel
        : predicted.deprel !== null;
      this.words++;
      this.attached += Number(predicted.head === arc.head);
      if (arc.deprel === null) continue;
      this.withRelation++;
      this.labelled += Number(agree(predicted, arc) && sameLabel);
    }
    this.reliability.add(predictions);
  }

  result(): Record<'uas' | 'las' | 'ece', number> {
    return {
      uas: this.attached / this.words,
      las: this.labelled / this.withRelation,
      ece: this.reliability.ece,
    };
  }
}
