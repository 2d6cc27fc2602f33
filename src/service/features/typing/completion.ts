import type { Position } from '../../../conllu/edits';
import type { Span } from '../../../conllu/sentence';
import type { TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { cellAt, type Cell } from './cell-at';
import type { CellChoice } from './choice';
import { headChoices } from './head-choices';
import { featureChoices, featurePartAt, relationChoices, tagChoices } from './label-choices';

export interface Completion extends CellChoice {
  /** What it replaces on the line. */
  readonly span: Span;
  readonly insertion: string;
  /** What the editor is to match the typed letters against. */
  readonly filter: string;
  readonly isPresent: boolean;
}

/** In the order to show. Undefined outside the cells that have choices. */
export async function completionsAt(
  workspace: Workspace,
  file: TreebankFile,
  position: Position,
  signal: AbortSignal,
): Promise<Completion[] | undefined> {
  const cell = cellAt(file, position);
  const offer = cell && (await offerIn(workspace, file, cell, position, signal));
  if (!offer) return undefined;
  const { part, choices } = offer;
  const span = { start: cell.span.start + part.start, end: cell.span.start + part.end };
  const typed = cell.text.slice(part.start, position.character - cell.span.start);
  // Tab accepts a choice, so in a new row the choice has to bring the tab that the key was meant for.
  const tab = cell.endsUnfinishedRow && cell.column !== 'feats' ? '\t' : '';
  if (typed === '_' && cell.endsUnfinishedRow) return [];
  // After a whole value the user wants the alternatives, which the editor's filter would hide.
  const isWhole = typed === '_' || choices.some(({ text }) => text === typed);
  const isSetBack = ({ name, text }: CellChoice): boolean =>
    isWhole && name === undefined && !text.startsWith(typed);

  return choices
    .toSorted((a, b) => Number(isSetBack(a)) - Number(isSetBack(b)))
    .map((choice) => ({
      ...choice,
      span,
      insertion: choice.text + tab,
      filter: isWhole ? typed : [choice.text, choice.name ?? []].flat().join(' '),
      isPresent: choice.text === typed,
    }));
}

interface CellOffer {
  /** What a choice replaces, counted from the start of the cell. */
  readonly part: Span;
  readonly choices: readonly CellChoice[];
}

async function offerIn(
  workspace: Workspace,
  file: TreebankFile,
  cell: Cell,
  position: Position,
  signal: AbortSignal,
): Promise<CellOffer | undefined> {
  const part = { start: 0, end: cell.text.length };
  const { conventions } = file.treebank;
  if ((cell.column === 'upos' || cell.column === 'feats') && !conventions.isCounted)
    await conventions.counted();
  const { languageData } = await workspace.validation.options(file);
  const rules = languageData?.get(workspace.validation.latest(file)?.coverage.language ?? '');
  switch (cell.column) {
    case 'upos':
      return { part, choices: tagChoices(file.treebank, cell) };
    case 'feats': {
      const feature = featurePartAt(cell.text, position.character - cell.span.start);
      return { part: feature, choices: featureChoices(file.treebank, cell, feature, rules) };
    }
    case 'head':
      return { part, choices: await headChoices(workspace, file, cell, position.line, signal) };
    case 'deprel':
      return { part, choices: relationChoices(file.treebank, cell, rules) };
    default:
      return undefined;
  }
}
