import { applyEdits, setCells } from '../conllu/edits';
import { readSentence } from '../conllu/read';
import { annotatedHeads, universalPart, type Sentence } from '../conllu/sentence';
import { followsSud } from '../conllu/validation/scheme';
import type { Reading } from '../inference/inspection';
import { agree, annotatedArcs, LabelledMarginals } from '../inference/labelled-marginals';
import { breaksTree } from '../inference/repair';
import type { ScoredSentence } from '../inference/scored-sentence';
import type { LabelledArc } from '../trees/tree';
import type { Assessment, Doubt } from './judgement';
import { isLost, LEAST_FIX, tanglesAmong, turnsAmong, type Contest } from './linked-doubts';
import { objectionsIn, type Objection } from './objections';

/** A doubted arc, with all that its own sentence says about how likely it is to be an error. */
export interface ArcDoubt extends Doubt, Contest {
  /** Under the model that an adapted one was made from; otherwise the same as `surprisal`. */
  readonly baseSurprisal: number;
  /** The rival is that of the base model, and adapting has taught the model to prefer the annotation. */
  readonly isOverruled: boolean;
  readonly objection: Objection | null;
  /** It would be put right together with another word. */
  readonly isDragged: boolean;
  /** The arcs of the words that it drags, if they make a tree with its rival. */
  readonly moved: readonly LabelledArc[] | undefined;
  /** Where the parser has lost its way among several linked words, the most surprising of them. */
  readonly tangle: number | undefined;
  /** The validator would have more to object to with the rival, if that is likely enough to ask. */
  readonly isRivalInvalid: boolean;
}

/** A word gives no doubt if both models find it likelier than `doubtBelow` and it breaks no guideline. */
export function assessArcs(
  { sentence, distribution, knownRelations, unadapted }: ScoredSentence,
  doubtBelow: number,
  labelled: LabelledMarginals,
): Assessment<ArcDoubt> {
  const arcs = annotatedArcs(sentence);
  const probabilities = labelled.probabilities(arcs);
  const before = arcs.length > 0 ? unadapted?.() : undefined;
  const base = before && LabelledMarginals.of(before);
  const baseProbabilities = base?.probabilities(arcs) ?? probabilities;
  const objections = objectionsIn(sentence);

  const doubted = arcs
    .map((arc, index) => ({ ...arc, probability: probabilities[index] }))
    .filter(
      ({ word, probability }, index) =>
        objections.has(word) || Math.min(probability, baseProbabilities[index]) <= doubtBelow,
    );
  const surprisals = labelled.surprisals(doubted);
  const baseSurprisals = base?.surprisals(doubted) ?? surprisals;
  const wanted = new Set(doubted.map(({ word }) => word));
  const [readings, baseReadings] =
    doubted.length > 0 ? [labelled.readings(2, wanted), base?.readings(1, wanted)] : [[]];
  const contests = doubted.map(({ word, ...annotated }, index) => {
    const own = readings[word - 1].find((reading) => !agree(reading, annotated)) ?? null;
    const ofBase = baseReadings?.[word - 1][0];
    // An adapted model learns a mistake that is made consistently, and only its base still sees it.
    const isOverruled =
      annotated.probability > (own?.probability ?? 0) && !!ofBase && !agree(ofBase, annotated);
    const [surprisal, baseSurprisal] = [surprisals[index], baseSurprisals[index]];
    const rival = isOverruled ? ofBase : own;
    return { word, surprisal, baseSurprisal, annotated, rival, isOverruled };
  });
  const turns = turnsAmong(contests, annotatedHeads(sentence));
  const dragged = new Set([...turns.values()].flatMap(({ followers }) => followers));
  const tangles = tanglesAmong(
    contests.filter((one) => isLost(one) && !one.isOverruled && !dragged.has(one.word)),
  );
  const doubts = contests.map((contest): ArcDoubt => {
    const { word, rival } = contest;
    const [tangle, turn] = [tangles.get(word), turns.get(word)];
    return {
      ...contest,
      objection: objections.get(word) ?? null,
      isDragged: dragged.has(word),
      moved: turn?.arcs.length ? turn.arcs : undefined,
      // What the validator objects to is a finding whatever the parser makes of its neighbours.
      tangle: tangle === word || !objections.has(word) ? tangle : undefined,
      isRivalInvalid:
        rival !== null &&
        rival.probability >= LEAST_FIX &&
        !turn &&
        addsObjection(sentence, word, rival, objections),
    };
  });

  const { heads, deprels } = distribution.best();
  const fit = {
    judged: arcs.length,
    errors: arcs.filter(
      (arc) => !agree(arc, { head: heads[arc.word - 1], deprel: deprels?.[arc.word - 1] ?? null }),
    ).length,
    // Relations that the model has never met.
    foreign: arcs.filter(
      ({ deprel }) =>
        deprel !== null && knownRelations?.universalIndex(universalPart(deprel)) === -1,
    ).length,
    inSud: followsSud([sentence]) ? arcs.length : 0,
    objected: doubts.filter(({ objection }) => objection).length,
  };
  return { fit, doubts };
}

/** A reading that breaks the tree is not tried, since other arcs would move with it. */
function addsObjection(
  sentence: Sentence,
  word: number,
  { head, deprel }: Reading,
  objections: ReadonlyMap<number, Objection>,
): boolean {
  if (deprel === null || breaksTree(sentence, { word, head }, true)) return false;
  const edits = setCells(sentence, sentence.words[word - 1], { head: String(head), deprel });
  const changed = readSentence(applyEdits(sentence.source, edits), sentence.layout);
  return [...objectionsIn(changed).keys()].some((objected) => !objections.has(objected));
}
