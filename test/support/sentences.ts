import { readSentence, readSentences } from '../../src/conllu/read';

/**
 * CoNLL-U from a short form: words as `form/UPOS/head/deprel[/deps]`, separated by spaces.
 * Cells left out are `_`.
 */
export function conllu(words: string, id = 's1') {
  const cells = words.split(' ').map((word) => word.split('/'));
  const rows = cells.map(([form, upos = '_', head = '_', deprel = '_', deps = '_'], index) =>
    [index + 1, form, form.toLowerCase(), upos, '_', '_', head, deprel, deps, '_'].join('\t'),
  );
  const text = cells.map(([form]) => form).join(' ');
  return `# sent_id = ${id}\n# text = ${text}\n${rows.join('\n')}\n\n`;
}

export function sentence(words: string) {
  return readSentence(conllu(words));
}

export function sentencesOf(text: string) {
  return readSentences(text)
    .filter(({ number }) => number > 0)
    .map((placed) => placed.sentence);
}
