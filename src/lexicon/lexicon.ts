import type { Row, Sentence } from '../conllu/sentence';

export type Labels = Pick<Row, 'upos' | 'xpos' | 'feats' | 'deprel'>;

/** One way in which a form is annotated. */
export interface Analysis<Use = Sentence> {
  readonly form: string;
  readonly lemma: string;
  /** Shared by all analyses with the same labels. */
  readonly labels: Labels;
  /** For each word that is annotated so, its sentence. */
  uses: Use[];
}

/** `push` reserves room for 16 more, which most of a lexicon's lists would never use. */
const SHORT_LIST = 16;

/** Forms that differ only in case share an entry, under this. */
export function headwordOf(form: string): string {
  const lower = form.toLowerCase();
  return lower === form ? form : lower;
}

export function isAnalysisOf({ form, lemma, labels }: Analysis<unknown>, row: Row): boolean {
  return (
    labels.deprel === row.deprel &&
    form === row.form &&
    lemma === row.lemma &&
    labels.upos === row.upos &&
    labels.xpos === row.xpos &&
    labels.feats === row.feats
  );
}

/** Each form of a treebank with all its analyses, and where they are used. */
export class Lexicon<Use = Sentence> {
  /** The words that are counted. */
  size = 0;
  private readonly entries = new Map<string, Analysis<Use>[]>();
  /** By a lemma's headword, the other headwords that have that lemma. */
  private readonly inflections = new Map<string, string[]>();
  private readonly labels = new Map<string, Labels>();

  /**
   * @param weight -1 takes back a sentence that was added.
   * @param use Stands for the sentence in `uses`.
   */
  add({ words }: Sentence, weight: 1 | -1, use: Use): void {
    // Most analyses are used once, and those of one sentence share their list.
    const alone = [use];
    for (const row of words) {
      if (weight > 0) this.addUse(row, alone);
      else this.removeUse(row, use);
    }
    this.size += weight * words.length;
  }

  headwords(): Iterable<string> {
    return this.entries.keys();
  }

  analysesOf(headword: string): readonly Analysis<Use>[] {
    return this.entries.get(headword) ?? [];
  }

  /** The present analysis with the same cells, if any word has them. */
  find({ form, lemma, labels }: Analysis<unknown>): Analysis<Use> | undefined {
    return this.analysesOf(headwordOf(form)).find(
      (other) => other.labels === labels && other.form === form && other.lemma === lemma,
    );
  }

  /** The lemma's own headword, and every other that has this lemma in any case. */
  paradigmOf(lemma: string): string[] {
    const headword = headwordOf(lemma);
    return [headword, ...(this.inflections.get(headword) ?? [])];
  }

  private addUse(row: Row, alone: Use[]): void {
    const headword = headwordOf(row.form);
    const entry = this.analysesOf(headword);
    const known = entry.find((analysis) => isAnalysisOf(analysis, row));
    if (known) {
      if (known.uses.length < SHORT_LIST) known.uses = known.uses.concat(alone);
      else known.uses.push(alone[0]);
      return;
    }
    // Each row has strings of its own, so equal ones that are kept already are used instead.
    const kept = [...entry.flatMap(({ form, lemma }) => [form, lemma]), headword, row.form];
    const [form, lemma] = [row.form, row.lemma].map(
      (text) => kept.find((other) => other === text) ?? text,
    );
    const analysis = { form, lemma, labels: this.labelsOf(row), uses: alone };
    this.setEntry(headword, entry.concat(analysis), lemma);
  }

  private removeUse(row: Row, use: Use): void {
    const headword = headwordOf(row.form);
    const entry = this.analysesOf(headword);
    const index = entry.findIndex((analysis) => isAnalysisOf(analysis, row));
    const { uses, lemma } = entry[index];
    if (uses.length > 1) {
      uses[uses.lastIndexOf(use)] = uses[uses.length - 1];
      uses.pop();
    } else {
      entry[index].uses = [];
      this.setEntry(headword, entry.toSpliced(index, 1), lemma);
    }
  }

  /** @param lemma Of the analysis that came or went. */
  private setEntry(headword: string, entry: Analysis<Use>[], lemma: string): void {
    setList(this.entries, headword, entry);
    const base = headwordOf(lemma);
    if (base === headword || lemma === '_') return;
    const others = (this.inflections.get(base) ?? []).filter((other) => other !== headword);
    const isForm = entry.some((analysis) => headwordOf(analysis.lemma) === base);
    setList(this.inflections, base, others.concat(isForm ? headword : []));
  }

  private labelsOf({ upos, xpos, feats, deprel }: Row): Labels {
    const key = [upos, xpos, feats, deprel].join('\t');
    const labels = this.labels.get(key) ?? { upos, xpos, feats, deprel };
    this.labels.set(key, labels);
    return labels;
  }
}

function setList<Item>(lists: Map<string, Item[]>, key: string, list: Item[]): void {
  if (list.length > 0) lists.set(key, list);
  else lists.delete(key);
}
