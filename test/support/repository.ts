import { conllu } from './sentences';

export const README = `# Summary

Calls of owls, as they were heard and written down on twenty nights.

# Changelog

Data available since: UD v9.1
License: CC BY-SA 4.0
Includes text: Yes
Parallel: no
Genre: spoken grammar-examples
Lemmas: manual native
UPOS: converted with corrections
XPOS: not available
Features: automatic
Relations: automatic with corrections
Contributors: Owl, Tawny
Contributing: here source
Contact: tawny@example.org
`;

/** Valid sentences that share no word. Each has `length` words, but the last. */
export function prose(id: string, words: number, length = 5) {
  return Array.from({ length: Math.ceil(words / length) }, (_, at) => {
    const cells = Array.from(
      { length: Math.min(length, words - at * length) },
      (_, word) => `${id}${at}w${word}/X/${word ? '1/dep' : '0/root'}`,
    );
    return conllu(cells.join(' '), `${id}${at}`);
  }).join('');
}

/** A repository that lacks only UD's own text in CONTRIBUTING.md. */
export const REPOSITORY = {
  'README.md': README,
  'LICENSE.txt': 'Share it.\n',
  'CONTRIBUTING.md': 'Ask first.\n',
  'en_owls-ud-test.conllu': prose('t', 100),
};
