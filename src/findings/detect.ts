import { priorOf } from './chance';
import { breachFindings } from './customs/findings';
import type { Context, Detector } from './detector';
import { DETECTORS } from './detectors';
import { UNLIKELY_ATTACHMENT } from './detectors/attachments';
import { tags } from './detectors/tags';
import type { Finding } from './finding';
import type { Doubt } from './judgement';
import { grouped } from './since/origins';

/** What the detectors make of one sentence, before any decision and any budget. */
export function detect(context: Context, detectors = DETECTORS): Finding[] {
  const isQueue = context.depth === 'review' || context.depth === 'all';
  const breaches = breachFindings(context, detectors);
  const found = detectors.flatMap((detector) => {
    // An underline has the chance that the queue gives it, so all that is said of its cell is heard.
    const isWanted = (word: number): boolean =>
      isQueue ||
      breaches.some((one) => one.isPlain && one.word === word && one.code === detector.code);
    return detector.find(context, doubtsFor(context, detector), isWanted);
  });
  const ranked = [...found, ...breaches].filter(({ signs }) => signs);
  const weighed = [...grouped(ranked, ({ code, word }) => [`${code} ${word}`]).values()].flatMap(
    (ofCell) => likeliestOf(ofCell, isQueue) ?? [],
  );
  const isOff = (code: string): boolean => context.severities?.[code] === 'off';
  return found
    .filter(({ signs }) => !signs)
    .concat([tags.code, UNLIKELY_ATTACHMENT].some(isOff) ? weighed : withTagsJoined(weighed));
}

/** A model that fits badly is heard only in the queue of a treebank that it was adapted to, or if every word is ranked. */
function doubtsFor(context: Context, { code }: Detector): readonly Doubt[] {
  const { depth, judgement, isAdapted, verdicts } = context;
  const doubts = judgement?.assessments[code]?.doubts ?? [];
  const isHeard =
    doubts.length === 0 ||
    depth === 'all' ||
    (depth === 'review' && isAdapted) ||
    verdicts.fits(code);
  return isHeard ? doubts : [];
}

/**
 * One finding for a cell, the same in the queue as under an underline. Those that make the same
 * suggestion pool their evidence.
 */
function likeliestOf(findings: readonly Finding[], takesAny: boolean): Finding | undefined {
  const isPlain = findings.some((finding) => finding.isPlain);
  if (!isPlain && !takesAny) return undefined;
  return [...grouped(findings, ({ cells }) => [JSON.stringify(cells)]).values()]
    .map((agreeing) => agreeing.reduce(pooled))
    .map((finding) => ({ ...finding, isPlain, prior: priorOf(finding.code, finding.signs ?? {}) }))
    .sort((a, b) => b.prior - a.prior)
    .at(0);
}

/** The message is that of the first that could be underlined. */
function pooled(a: Finding, b: Finding): Finding {
  const [first, second] = b.isPlain && !a.isPlain ? [b, a] : [a, b];
  const notes = [first, second].flatMap(({ evidence }) => evidence?.notes ?? []);
  return {
    ...second,
    ...first,
    signs: a.signs?.agreed ? b.signs : { ...a.signs, ...b.signs },
    evidence: first.evidence && { ...first.evidence, notes: [...new Set(notes)] },
  };
}

/** A tag and an arc that are wrong together are one finding. */
function withTagsJoined(findings: Finding[]): Finding[] {
  let joined = findings;
  for (const tag of findings.filter((one) => one.code === tags.code && one.isPlain)) {
    const arc = findings.find(
      ({ code, word, cells, signs }) =>
        code === UNLIKELY_ATTACHMENT &&
        word === tag.word &&
        cells &&
        signs?.parser &&
        !signs.overruled,
    );
    // A tag that would make the relation right is the other way to mend the word, and no part of this one.
    if (arc && tag.signs?.tagger && !tag.signs.cure)
      joined = joined.flatMap((one) => (one === tag ? [] : one === arc ? join(arc, tag) : one));
  }
  return joined;
}

function join(arc: Finding, { cells, evidence, prior = -Infinity }: Finding): Finding {
  const { annotated, suggested } = evidence ?? {};
  const note = `The tagger gives ${annotated?.text} ${annotated?.probability}, and ${suggested?.text} ${suggested?.probability}`;
  return {
    ...arc,
    message: `${arc.message}. Its tag is ${annotated?.text}, where ${suggested?.text} is expected`,
    columns: [...(arc.columns ?? []), 'upos'],
    cells: { ...arc.cells, ...cells },
    prior: Math.max(arc.prior ?? prior, prior),
    evidence: arc.evidence && { ...arc.evidence, notes: [note, ...arc.evidence.notes] },
  };
}
