import type { Row } from '../../../conllu/sentence';
import type { EnhancedEdge, StructureOperation } from '../../../conllu/structure/operations';
import { isEnhanced, readDeps } from '../../../conllu/validation/deps';
import { askText, onRow, type PromptResult, type EditPrompt, type PromptTarget } from './prompt';

/** By the names of their commands. */
export const ENHANCED_PROMPTS: Readonly<Record<string, EditPrompt>> = {
  startEnhancedGraph: () => ({ kind: 'startEnhancedGraph' }),
  insertEmptyNode: onNode(async (target, { id: after }) => {
    const copies = target.sentence.words.map(({ id, form }) => ({
      label: `${id}  ${form}`,
      value: Number(id),
    }));
    const word = await target.ask.choice('The word that the empty node repeats', [
      { label: 'None', description: 'a node without a form', value: 0 },
      ...copies,
    ]);
    if (word === undefined) return undefined;
    const copyOf = word || undefined;
    return askEdge(target, 'the empty node', 'conj', (edge) => ({
      kind: 'insertEmptyNode',
      after,
      edge,
      copyOf,
    }));
  }),
  deleteEmptyNode: onNode((_, { id }) => ({ kind: 'deleteEmptyNode', node: id })),
  addEnhancedEdge: onNode((target, { id, form, deprel }) =>
    askEdge(target, `‘${form}’`, deprel, (edge) => ({ kind: 'addEdge', node: id, edge })),
  ),
  changeEnhancedEdge: onEdge((target, { id, form }, edge) =>
    askEdge(target, `‘${form}’`, edge.label, (to) => ({ kind: 'changeEdge', node: id, edge, to })),
  ),
  removeEnhancedEdge: onEdge((_, { id }, edge) => ({ kind: 'removeEdge', node: id, edge })),
};

/** Says at once, rather than after several questions, that there is no graph to change. */
function onNode(prompt: (target: PromptTarget, row: Row) => ReturnType<EditPrompt>): EditPrompt {
  return onRow((target, row) => {
    if (row.kind === 'multiword') return 'Put the cursor on a word or an empty node.';
    return target.sentence.rows.some(isEnhanced)
      ? prompt(target, row)
      : 'This sentence has no enhanced graph. Run “Start Enhanced Graph from Basic Tree” first.';
  });
}

function onEdge(
  prompt: (target: PromptTarget, row: Row, edge: EnhancedEdge) => ReturnType<EditPrompt>,
): EditPrompt {
  return onNode(async (target, row) => {
    const choices = readDeps(row.deps).edges.map(({ head, label }) => ({
      label: `${head}:${label}`,
      description: target.sentence.rows.find(({ id }) => id === head)?.form,
      value: { head, label },
    }));
    if (choices.length === 0) return `‘${row.form}’ has no enhanced edge.`;
    const edge =
      choices.length === 1
        ? choices[0].value
        : await target.ask.choice(`An edge of ‘${row.form}’`, choices);
    return edge && prompt(target, row, edge);
  });
}

async function askEdge(
  target: PromptTarget,
  dependent: string,
  suggestedLabel: string,
  operationOf: (edge: EnhancedEdge) => StructureOperation,
): Promise<PromptResult> {
  const nodes = target.sentence.rows.filter(({ kind }) => kind !== 'multiword');
  const head = await target.ask.choice(
    `The head of ${dependent}`,
    [...nodes, { id: '0', form: 'ROOT' }].map(({ id, form }) => ({
      label: `${id}  ${form}`,
      value: id,
    })),
  );
  if (head === undefined) return undefined;
  if (head === '0') return operationOf({ head, label: 'root' });
  return askText(
    target,
    { prompt: `The relation of ${dependent}, such as obl:with`, value: suggestedLabel },
    (label) => operationOf({ head, label: label.trim() }),
  );
}
