import { annotatedArcs, type LabelledArc } from '../../../inference/labelled-marginals';
import { labelFor } from '../../../findings/relation-usage';
import type { Sentence } from '../../../conllu/sentence';
import type { Refused, StructureOperation } from '../../../conllu/structure/operations';
import type { Spot } from '../../state/treebank';
import { applyOperation, planOperation, readyToPlan } from '../structure';
import { applyEdits, setCells, type TextEdit } from '../../../conllu/edits';
import { describeLeftEdges, reattach, type Attachment } from '../../../enhanced/follow';
import type { EditRequest, ShownArc } from '../../../protocol/messages';
import { takeVote } from '../adjudicating';
import { settle } from '../settling';
import { forcedArcs } from '../fixes';
import type { Service } from '../../service';
import type { Display } from './display';
import type { Pins } from './pins';
import { inTreebankLabels } from './shown';
import { changeSentences } from '../changes';
import { ARC } from '../../../decisions/log';

type EditResult =
  /** `hasMore` is of a comparison: the word still has something open. */
  | { readonly notes: readonly string[]; readonly hasMore?: boolean }
  | Refused
  /** Nothing was changed: the wanted arc comes first, then those that would have to move with it. */
  | { readonly repair: readonly ShownArc[] };

export const OUTDATED = {
  refusal: 'The sentence has changed since you started. Please try again.',
};
const DONE = { notes: [] };

/** Carries out one of the panel's edits on one version of a sentence, as one undo step. */
export class Editing {
  constructor(
    private readonly service: Service,
    private readonly pins: Pins,
    private readonly display: Display,
    private readonly spot: Spot,
  ) {}

  async perform(request: EditRequest): Promise<EditResult> {
    const { service, pins, spot } = this;
    switch (request.type) {
      case 'apply':
        return this.attach(request);
      case 'applyRepair':
        return this.decide(request.arcs);
      case 'acceptTree':
        return this.acceptTree();
      case 'detach': {
        const { sentence } = spot.placed;
        const cells = { head: '_', deprel: '_' };
        const result = await this.write(
          setCells(sentence, sentence.words[request.word - 1], cells),
        );
        return 'refusal' in result ? result : DONE;
      }
      case 'confirm': {
        const arc = annotatedArcs(spot.placed.sentence).find(({ word }) => word === request.word);
        if (arc) pins.add(spot, arc);
        // It counts at once, and the next key need not wait for the disk.
        void service.reviews.confirm(
          spot.file,
          spot.placed.sentence,
          request.word === null ? undefined : [request.word],
        );
        return DONE;
      }
      case 'pin':
        pins.add(spot, request);
        return DONE;
      case 'unpin':
        pins.remove(spot, request.word);
        return DONE;
      case 'toggleFeature': {
        const { node, feature } = request;
        const feats = spot.placed.sentence.rows.find(({ id }) => id === node)?.feats ?? '_';
        return this.restructure({
          kind: 'setCell',
          node,
          column: 'feats',
          value: toggled(feats, feature),
        });
      }
      case 'restructure':
        return this.restructure(request.operation);
      case 'takeSide':
        return settle(service, { ...spot, word: request.word }, request.side, request.aspect);
      case 'takeVote':
        return takeVote(service, { ...spot, word: request.word }, request.aspect, request.value);
    }
  }

  private async attach({ word, head, deprel }: LabelledArc): Promise<EditResult> {
    const { service, pins, spot } = this;
    const wanted = { word, head, deprel };
    const spared = pins.of(spot).map((pin) => pin.word);
    const { sentence } = spot.placed;
    const moved = sentence.intact ? await forcedArcs(service, spot, wanted, { spared }) : [];
    if (moved.length === 0) return this.decide([wanted]);
    const { usage } = spot.file.treebank.conventions;
    const labelled = moved.map((arc) => withLabel(arc, labelFor(sentence, arc, usage)));
    return { repair: [wanted, ...labelled] };
  }

  /** The first arc is the user's own decision, so the parser is to build on it. */
  private decide(arcs: readonly LabelledArc[]): Promise<EditResult> {
    const [first] = this.labelled(arcs);
    this.pins.add(this.spot, withLabel(first, first.deprel), true);
    return this.setArcs(arcs);
  }

  private async acceptTree(): Promise<EditResult> {
    const { service, pins, spot } = this;
    const outcome = await service.inspections.of(spot, spot.file.lifetime.signal, pins.of(spot));
    if (!outcome || 'skipped' in outcome)
      return { refusal: `There is no tree to accept. ${outcome?.skipped ?? ''}` };
    if (outcome.result.pinConflict) return { refusal: outcome.result.pinConflict };
    const { words } = inTreebankLabels(outcome.result, spot);
    return this.setArcs(words.map(({ best }, index) => ({ ...best, word: index + 1 })));
  }

  private async setArcs(arcs: readonly LabelledArc[]): Promise<EditResult> {
    const { sentence } = this.spot.placed;
    if (!sentence.intact)
      return { refusal: 'First mend the broken line or the numbering of this sentence.' };
    if (!sentence.layout.includes('head')) return { refusal: 'This file has no HEAD column.' };
    const attachments = this.labelled(arcs);
    const unfit = attachments.find(({ deprel }) => !/^[^\s|\p{Cc}]+$/u.test(deprel));
    if (unfit) return { refusal: `‘${unfit.deprel}’ cannot be a relation: it must be one word.` };

    const changed = attachments.filter(({ word, head, deprel }) => {
      const row = sentence.words[word - 1];
      return row.head !== String(head) || row.deprel !== deprel;
    });
    const { habits } = this.spot.file.treebank.conventions;
    const { edits, leftEdges } = reattach(sentence, changed, habits);
    const result = await this.write(edits);
    if ('refusal' in result) return result;
    // A changed arc loses its mark by itself, and gets it back on Undo. Its word's tags keep theirs.
    const words = arcs.map(({ word }) => word);
    void this.service.reviews.confirm(this.spot.file, result.written, words, [ARC]);
    const note = describeLeftEdges(leftEdges);
    return { notes: note ? [note] : [] };
  }

  /** A relation that was chosen is written as it is. */
  private labelled(arcs: readonly LabelledArc[]): Attachment[] {
    const { placed, file } = this.spot;
    return arcs.map((arc) => ({
      word: arc.word,
      head: arc.head,
      deprel: arc.deprel ?? labelFor(placed.sentence, arc, file.treebank.conventions.usage),
    }));
  }

  private async write(edits: readonly TextEdit[]): Promise<{ written: Sentence } | Refused> {
    const { file, placed } = this.spot;
    if (!file.find(placed.sentence)) return OUTDATED;
    const result = await this.showing(edits, () =>
      changeSentences(this.service, [{ file, sentence: placed.sentence, edits }]),
    );
    return 'refusal' in result ? result : { written: result.sentences[0] };
  }

  private showing<Result>(
    edits: readonly TextEdit[],
    write: () => Promise<Result>,
  ): Promise<Result> {
    const { display, spot } = this;
    return edits.length > 0
      ? display.writeShowing(spot, applyEdits(spot.placed.sentence.source, edits), write)
      : write();
  }

  private async restructure(operation: StructureOperation): Promise<EditResult> {
    const { file } = this.spot;
    // This can take seconds, during which nothing may look done.
    await readyToPlan(this.service, file);
    const placed = file.find(this.spot.placed.sentence);
    if (!placed) return OUTDATED;
    const planned = KEEP_NUMBERS.has(operation.kind) && planOperation(file, placed, operation);
    const result = await this.showing(planned && 'edits' in planned ? planned.edits : [], () =>
      applyOperation(this.service, file, placed.sentence, operation),
    );
    return 'refusal' in result ? result : { notes: result.warnings };
  }
}

const KEEP_NUMBERS = new Set<StructureOperation['kind']>([
  'setCell',
  'addEdge',
  'changeEdge',
  'removeEdge',
]);

function withLabel(arc: LabelledArc, label: string): LabelledArc {
  return { ...arc, deprel: label === '_' ? null : label };
}

/** Removes a feature that is there. Any other is added, in place of one with the same name. */
function toggled(feats: string, feature: string): string {
  const items = feats.split('|');
  const others = items.filter((item) => item.split('=')[0] !== feature.split('=')[0]);
  return [...others, ...(items.includes(feature) ? [] : [feature])].join('|');
}
