import { wordRange, type Row } from '../../../conllu/sentence';
import type { EditableColumn, WordRange } from '../../../conllu/structure/operations';
import { UNIVERSAL_TAGS } from '../../../conllu/vocabulary';
import { askText, onRow, type EditPrompt, type PromptTarget } from './prompt';

/** By the names of their commands. */
export const WORD_PROMPTS: Readonly<Record<string, EditPrompt>> = {
  splitWord: onWord((target, word) => askParts(target, word, false)),
  splitIntoMultiword: onWord((target, word) => askParts(target, word, true)),
  mergeWords: onRange((_, range) => ({ kind: 'mergeWords', ...range })),
  insertWordBefore: onWord((target, word) => askNewWord(target, word - 1)),
  insertWordAfter: onWord(askNewWord),
  deleteWord: onWord((_, word) => ({ kind: 'deleteWord', word })),
  makeMultiword: onRange((_, range) => ({ kind: 'makeMultiword', ...range })),
  dissolveMultiword: onRow((_, row) => ({ kind: 'dissolveMultiword', word: firstWordOf(row) })),
  splitSentence: onRow((_, row) => ({ kind: 'splitSentence', before: firstWordOf(row) })),
  joinSentences: () => ({ kind: 'joinSentences' }),
  setForm: cellPrompt('form', 'The new form'),
  setLemma: cellPrompt('lemma', 'The lemma'),
  setXpos: cellPrompt('xpos', 'The language’s own tag'),
  setFeatures: cellPrompt('feats', 'The features (Name=Value, in any order)'),
  setUpos: onRow(async ({ ask }, { id, form }) => {
    const tags = [...UNIVERSAL_TAGS].map(([tag, description]) => ({
      label: tag,
      description,
      value: tag,
    }));
    const value = await ask.choice(`The part of speech of ‘${form}’`, tags);
    return value && { kind: 'setCell', node: id, column: 'upos', value };
  }),
};

function onWord(
  prompt: (target: PromptTarget, word: number) => ReturnType<EditPrompt>,
): EditPrompt {
  return onRow((target, row) =>
    row.kind === 'word' ? prompt(target, Number(row.id)) : `${row.id} is not the ID of a word.`,
  );
}

/** The selected words, or the one under the cursor and the next. */
function onRange(
  prompt: (target: PromptTarget, range: WordRange) => ReturnType<EditPrompt>,
): EditPrompt {
  return onRow((target, row) => {
    const first = firstWordOf(row);
    const end = target.rows[target.rows.length - 1];
    const last = end.kind === 'multiword' ? wordRange(end)[1] : Number.parseInt(end.id);
    return prompt(target, { first, last: Math.max(last, first + 1) });
  });
}

/** For an empty node, the word after it. */
function firstWordOf({ kind, id }: Row): number {
  return Number.parseInt(id) + (kind === 'empty' ? 1 : 0);
}

function askParts(target: PromptTarget, word: number, multiword: boolean): ReturnType<EditPrompt> {
  const { form } = target.sentence.words[word - 1];
  const prompt = `The parts of ‘${form}’, with spaces between them. The first that is not punctuation keeps the annotation.`;
  return askText(
    target,
    { prompt, value: form, valueSelection: [form.length, form.length] },
    (text) => ({ kind: 'splitWord', word, forms: text.trim().split(/\s+/), multiword }),
  );
}

function askNewWord(target: PromptTarget, after: number): ReturnType<EditPrompt> {
  return askText(target, { prompt: 'The new word' }, (form) => ({
    kind: 'insertWord',
    after,
    form,
  }));
}

function cellPrompt(column: EditableColumn, what: string): EditPrompt {
  return onRow((target, row) =>
    askText(target, { prompt: `${what} of ‘${row.form}’`, value: row[column] }, (value) => ({
      kind: 'setCell',
      node: row.id,
      column,
      value,
    })),
  );
}
