import type { StructureOperation } from '../../src/conllu/structure/operations';
import { hasEnhancedGraph, isEmptyNode, withEmptyNodes } from '../../src/drawing/enhanced-graph';
import { nameWord } from '../../src/drawing/labels';
import { idOf, relationWarning, wordPrompt } from './arc-prompts';
import { ANY_TEXT, type Prompt, type Target } from './prompt';
import { restructure } from './restructure';

type MenuStep = readonly [label: string, start: () => Prompt | undefined];

/** Lists what can be done to the words around the target. */
export function structurePrompt(target: Target): Prompt {
  const steps = new Map([...wordSteps(target), ...graphSteps(target)]);
  return {
    title: `Words and sentences, at ${nameWord(target.sentence.words, target.word)}`,
    entries: () => [...steps.keys()].map((value) => ({ value })),
    answer: (label) => steps.get(label)?.(),
  };
}

function wordSteps({ sentence, word: place, node }: Target): MenuStep[] {
  const perform = (operation: StructureOperation) => () => restructure(sentence, operation);
  const ask =
    (
      title: string,
      initial: string | undefined,
      operationOf: (text: string) => StructureOperation,
    ) =>
    (): Prompt => ({
      title,
      initial,
      freeText: ANY_TEXT,
      answer: (text) => restructure(sentence, operationOf(text)),
    });
  const respell = (id: string, form: string): MenuStep[1] =>
    ask('The new form', form, (value) => ({ kind: 'setCell', node: id, column: 'form', value }));
  if (isEmptyNode(node.id)) {
    return [
      ['Change the form…', respell(node.id, node.form)],
      ['Delete this empty node', perform({ kind: 'deleteEmptyNode', node: node.id })],
    ];
  }

  const word = Number(node.id);
  const pair = { first: word, last: word + 1 };
  const next = sentence.words.slice(place).find(({ id }) => !isEmptyNode(id));
  const token = sentence.multiwordTokens.find(({ first, last }) => first <= place && place <= last);
  const split = (multiword: boolean): MenuStep[1] =>
    ask('The parts, with spaces between them', node.form, (text) => ({
      kind: 'splitWord',
      word,
      forms: text.split(/\s+/),
      multiword,
    }));
  const insert = (after: number): MenuStep[1] =>
    ask('The new word', undefined, (form) => ({ kind: 'insertWord', after, form }));
  const steps: (MenuStep | false | undefined)[] = [
    ['Change the form…', respell(node.id, node.form)],
    ['Split the word…', split(false)],
    next && ['Merge with the next word', perform({ kind: 'mergeWords', ...pair })],
    ['Insert a word after…', insert(word)],
    ['Insert a word before…', insert(word - 1)],
    ['Delete the word', perform({ kind: 'deleteWord', word })],
    !token && ['Split into a multiword token…', split(true)],
    next &&
      !token && [
        'Make a multiword token with the next word…',
        ask('The token as the text has it', node.form + next.form, (form) => ({
          kind: 'makeMultiword',
          ...pair,
          form,
        })),
      ],
    token && [
      'Change the multiword token’s form…',
      respell(`${idOf(sentence, token.first)}-${idOf(sentence, token.last)}`, token.form),
    ],
    token && ['Dissolve the multiword token', perform({ kind: 'dissolveMultiword', word })],
    word > 1 && ['Start a new sentence here', perform({ kind: 'splitSentence', before: word })],
    sentence.number < sentence.total && [
      'Join with the next sentence',
      perform({ kind: 'joinSentences' }),
    ],
  ];
  return steps.filter((step) => !!step);
}

function graphSteps(target: Target): MenuStep[] {
  const { sentence } = target;
  return hasEnhancedGraph(sentence)
    ? [['Insert an empty node after…', () => emptyNodePrompt(target)]]
    : [
        [
          'Start an enhanced graph from the tree',
          () => restructure(sentence, { kind: 'startEnhancedGraph' }),
        ],
      ];
}

/** Asks for the word that it repeats, then for the edge that holds it. */
function emptyNodePrompt({ sentence, node }: Target): Prompt {
  const nodes = withEmptyNodes(sentence);
  const askEdge = (copyOf: number | undefined): Prompt => ({
    ...wordPrompt(nodes, 'Head of the empty node', (head) => ({
      title: 'Relation of the empty node',
      asks: {
        revision: sentence.revision,
        question: { column: 'deps', node: String(copyOf ?? node.id) },
      },
      freeText: ANY_TEXT,
      warning: (label) => relationWarning(head, label),
      answer: (label) =>
        restructure(sentence, {
          kind: 'insertEmptyNode',
          after: node.id,
          copyOf,
          edge: { head: idOf(nodes, head), label },
        }),
    })),
    valueOfWord: (word) => idOf(sentence, word),
  });
  const words = sentence.words.filter(({ id }) => !isEmptyNode(id));
  return {
    title: 'The word that the empty node repeats',
    entries: () => [
      { value: '0', label: 'None' },
      ...words.map(({ id, form }) => ({ value: id, label: form, description: id })),
    ],
    valueOfWord: (word) => idOf(sentence, word),
    answer: (id) => askEdge(Number(id) || undefined),
  };
}
