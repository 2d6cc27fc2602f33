import type { Reading } from '../../inference/inspection';
import { assessArcs, LEAST_FIX, type ArcDoubt } from '../arc-doubts';
import type { Context, Detector } from '../detector';
import type { Finding, Possibility } from '../finding';
import type { Assessment, Fit, Judgement } from '../judgement';
import { placeOfCells } from '../place';
import { followsGuidelines, suspicion } from '../ranking';
import { labelFor } from '../relation-usage';
import type { Thresholds } from '../thresholds';
import { ADDS_ERROR, describeArc, describeProbability } from '../wording';

export const UNLIKELY_ATTACHMENT = 'unlikely-attachment';
export const UNCERTAIN_ATTACHMENT = 'uncertain-attachment';

const COLUMNS = ['head', 'deprel'] as const;

/** Heads and universal relations: a warning where the parser is sure of another, a hint where it cannot choose. */
export const attachments: Detector<ArcDoubt> = {
  code: UNLIKELY_ATTACHMENT,
  kind: 'model',
  model: { assess: assessArcs, isUnlikely, misfit },
  find(context, doubts) {
    const { depth, decisions, placed } = context;
    const settled = doubts.filter(({ word }) =>
      decisions.isSettled(placed.sentence, word, COLUMNS),
    );
    // An answer about one word of a tangle is an answer about the parser's whole reading of it.
    const answered = new Set(depth === 'all' ? [] : settled.flatMap(({ tangle }) => tangle ?? []));
    return doubts.flatMap((doubt) => {
      const isOpen = !settled.includes(doubt) && !answered.has(doubt.tangle ?? 0);
      const code = isOpen && codeOf(context, doubt);
      return code ? findingOf(context, doubt, code) : [];
    });
  },
};

export function arcsOf({ assessments }: Judgement): Assessment<ArcDoubt> {
  return assessments[UNLIKELY_ATTACHMENT] as Assessment<ArcDoubt>;
}

function isUnlikely(
  { word, surprisal, rival, tangle = word }: ArcDoubt,
  { unlikelyBelow, sureAbove }: Thresholds,
): boolean {
  const isSure = rival !== null && rival.probability >= sureAbove;
  return Math.exp(-surprisal) < unlikelyBelow && isSure && tangle === word;
}

function misfit({ judged, errors, foreign, inSud }: Fit): string | null {
  const share = (count: number): string => `${Math.round((100 * count) / judged)}%`;
  // A few unknown labels in a few words may be slips, unless they are SUD's.
  if ((judged >= 20 || 2 * inSud > judged) && foreign > 0.2 * judged) {
    return `The model has never met the relations of ${share(foreign)} of this treebank’s words, so it seems to follow another scheme. Attachments are not underlined.`;
  }
  if (judged >= 100 && errors > 0.45 * judged) {
    return `The model fits this treebank badly: it disagrees with ${share(errors)} of the annotation. Attachments are not underlined.`;
  }
  return null;
}

function codeOf(context: Context, doubt: ArcDoubt): string | undefined {
  const { depth, thresholds } = context;
  const { annotated, rival, isDragged } = doubt;
  if (depth === 'all') return UNLIKELY_ATTACHMENT;
  if (depth === 'review') {
    const isWanted = isContested(context, doubt) || isLearned(doubt);
    return isWanted && !isDragged ? UNLIKELY_ATTACHMENT : undefined;
  }
  if (isUnlikely(doubt, thresholds)) return UNLIKELY_ATTACHMENT;
  const likeliest = Math.max(annotated.probability, rival?.probability ?? 0);
  return depth === 'underlines' && likeliest < thresholds.sureAbove
    ? UNCERTAIN_ATTACHMENT
    : undefined;
}

function isContested(context: Context, doubt: ArcDoubt): boolean {
  const { annotated, rival } = doubt;
  return !!rival && (rival.probability > annotated.probability || !!objectionTo(context, doubt));
}

/** Two readings can each have over half only if the rival is the base model's, which adapting overruled. */
function isLearned({ annotated, rival }: ArcDoubt): boolean {
  return !!rival && Math.min(rival.probability, annotated.probability) > LEAST_FIX;
}

function objectionTo({ fitOf }: Context, { objection }: ArcDoubt): string | undefined {
  return followsGuidelines(fitOf(UNLIKELY_ATTACHMENT)) ? objection?.message : undefined;
}

function findingOf(context: Context, doubt: ArcDoubt, code: string): Finding {
  const { placed, judgement, usage, accuracy } = context;
  const { sentence } = placed;
  const { word, surprisal, baseSurprisal, rival } = doubt;
  const row = sentence.words[word - 1];
  const possibility = (reading: Reading): Possibility => ({
    text: describeArc(sentence, reading),
    probability: describeProbability(reading.probability, judgement?.sampleCount),
  });
  const deprel = rival ? labelFor(sentence, { ...rival, word }, usage) : '_';
  const annotated = possibility(doubt.annotated);
  const suggested = rival ? possibility({ ...rival, deprel: rival.deprel && deprel }) : undefined;

  const isInvalid = doubt.isRivalInvalid && followsGuidelines(context.fitOf(UNLIKELY_ATTACHMENT));
  const isTentative = rival !== null && (rival.probability < LEAST_FIX || isInvalid);

  let message = `‘${row.form}’ is ${annotated.text} (${annotated.probability})`;
  if (rival && suggested) {
    message +=
      code === UNLIKELY_ATTACHMENT &&
      !isTentative &&
      rival.probability > doubt.annotated.probability
        ? `; ${suggested.text} is likelier (${suggested.probability})`
        : `; it could also be ${suggested.text} (${suggested.probability})`;
  }
  const memory = judgement?.seen ? ['The model was trained on this sentence'] : [];
  const notes = [
    accuracy
      ? `Before adapting, the annotation had ${describeProbability(Math.exp(-baseSurprisal))}`
      : [],
    isLearned(doubt) ? 'The suggestion and its chance are from before adapting' : [],
    objectionTo(context, doubt) ?? [],
    isInvalid ? ADDS_ERROR : [],
    memory,
  ].flat();
  return {
    ...placeOfCells(placed, row, COLUMNS),
    code,
    severity: code === UNLIKELY_ATTACHMENT ? 'warning' : 'hint',
    message: [message, ...memory].join('. '),
    columns: COLUMNS,
    cells: rival ? { head: String(rival.head), deprel } : undefined,
    score: suspicion(doubt, context.fitOf(UNLIKELY_ATTACHMENT), accuracy),
    surprisal,
    evidence: { annotated, suggested, notes },
    isTentative,
    tangle: doubt.tangle,
    isDormant: isLearned(doubt) && !isContested(context, doubt),
  };
}
