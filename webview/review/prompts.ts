import { nameWord } from '../../src/drawing/labels';
import type { Cells } from '../../src/findings/finding';
import type { ShownItem } from '../../src/protocol/review-messages';
import { ANY_TEXT, headEntries, type Prompt } from '../editing/prompt';
import { describeAttachment } from '../wording';
import { reviewChannel } from '../channel';

const NAMES = {
  head: 'Head',
  deprel: 'Relation',
  upos: 'UPOS',
  lemma: 'Lemma',
  feats: 'Features',
  xpos: 'XPOS',
};
type Correctable = keyof typeof NAMES;

/** Asks which cell is wrong, the doubted one first, and then for its value. */
export function correctionPrompt(item: ShownItem, revision: number): Prompt {
  const { sentence, word, columns } = item;
  const { words } = sentence;
  const row = words[word - 1];
  const name = nameWord(words, word);
  const correct = (cells: Cells): undefined =>
    void reviewChannel.perform({ type: 'correct', revision, cells });

  const headPrompt: Prompt = {
    title: `Head of ${name}`,
    asks: { revision, question: { column: 'head', word } },
    entries: (ranked) => headEntries(words, ranked, word),
    preview: (head) => ({ word, head: Number(head), deprel: null }),
    answer: (head) => relationPrompt(Number(head)),
  };
  const relationPrompt = (head: number): Prompt => ({
    title: `Relation of ${name} to ${head === 0 ? 'ROOT' : nameWord(words, head)}`,
    asks: { revision, question: { column: 'deprel', word, head } },
    freeText: /^\S+$/,
    preview: (deprel) => ({ word, head, deprel }),
    answer: (deprel) => correct({ head: String(head), deprel }),
  });
  const cellPrompt = (column: Exclude<Correctable, 'head' | 'deprel'>): Prompt => ({
    title: `${NAMES[column]} of ${name}`,
    asks: column === 'feats' ? undefined : { revision, question: { column, node: row.id } },
    freeText: column === 'upos' ? /^[A-Z]+$/ : ANY_TEXT,
    initial: column === 'lemma' || column === 'feats' ? row[column] : undefined,
    answer: (value) => correct({ [column]: value }),
  });
  const promptFor = (column: Correctable): Prompt => {
    if (column !== 'head' && column !== 'deprel') return cellPrompt(column);
    return column === 'head' || row.head === null ? headPrompt : relationPrompt(row.head);
  };

  const present = { ...row, head: describeAttachment(words, row), deprel: row.deprel ?? '_' };
  return {
    title: `What is wrong with ${name}?`,
    entries: () =>
      (Object.keys(NAMES) as Correctable[])
        .sort((a, b) => Number(columns.includes(b)) - Number(columns.includes(a)))
        .map((column) => ({ value: column, label: NAMES[column], description: present[column] })),
    answer: (column) => promptFor(column as Correctable),
  };
}

export function notePrompt(revision: number): Prompt {
  return {
    title: 'Why is the annotation right?',
    freeText: ANY_TEXT,
    answer: (note) => void reviewChannel.perform({ type: 'keep', revision, note }),
  };
}
