import { metadata, type PlacedSentence, type Sentence } from '../../conllu/sentence';
import type {
  Neighbourhood,
  Refused,
  Restructured,
  StructureOperation,
} from '../../conllu/structure/operations';
import { restructureWithDeps } from '../../enhanced/restructure';
import type { Service } from '../service';
import { GUESSED } from '../state/reviews';
import type { TreebankFile } from '../state/treebank';
import { changeSentences, OUTDATED } from './changes';

/** Carries out an operation as one undo step. It is refused unless `sentence`, the very object, is still in the file. */
export async function applyOperation(
  service: Service,
  file: TreebankFile,
  sentence: Sentence,
  operation: StructureOperation,
): Promise<Pick<Restructured, 'warnings'> | Refused> {
  await readyToPlan(service, file);
  const placed = file.find(sentence);
  if (!placed) return { refusal: OUTDATED };
  const result = planOperation(file, placed, operation);
  if ('refusal' in result) return result;
  if (result.edits.length === 0) return { warnings: [] };

  // A mark names its word and head by ID, so renumbering would make it lapse, and the model's arcs
  // would pass for a person's. The old marks stay in the log, and hold again after an undo.
  const before = service.reviews.of(file);
  const carried = GUESSED.map((columns) =>
    result.origins.map((origins) =>
      origins.flatMap((origin, index) =>
        origin && before.unreviewed(origin.sentence, columns).includes(origin.word)
          ? index + 1
          : [],
      ),
    ),
  );
  const changed = await changeSentences(service, [{ file, sentence, edits: result.edits }]);
  if ('refusal' in changed) return changed;
  const made = file.document.sentences.slice(placed.number - 1);
  await service.reviews.record(file, (decisions) =>
    GUESSED.flatMap((columns, group) =>
      carried[group].flatMap((words, index) =>
        decisions.markUnreviewed(made[index].sentence, words, columns),
      ),
    ),
  );
  return { warnings: result.warnings };
}

/** An operation follows the treebank's habits, and carries the file's marks along. */
export async function readyToPlan({ reviews }: Service, file: TreebankFile): Promise<void> {
  await reviews.loaded(file);
  await file.treebank.conventions.counted();
}

/** What an operation would do, without doing it. */
export function planOperation(
  file: TreebankFile,
  placed: PlacedSentence,
  operation: StructureOperation,
): Restructured | Refused {
  const { habits } = file.treebank.conventions;
  return restructureWithDeps(placed.sentence, operation, neighbourhoodOf(file, placed), habits);
}

function neighbourhoodOf(file: TreebankFile, placed: PlacedSentence): Neighbourhood {
  const next = file.document.blockAt(placed.line + placed.sentence.lineCount);
  return {
    next: next?.sentence === placed.sentence ? undefined : next?.sentence,
    isIdTaken: (id) =>
      [...file.treebank.files].some(({ sentences }) =>
        sentences.some(
          (sentence) => sentence.source.includes(id) && metadata(sentence, 'sent_id') === id,
        ),
      ),
  };
}
