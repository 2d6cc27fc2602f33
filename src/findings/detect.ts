import { breachFindings } from './customs/findings';
import type { Context } from './detector';
import { DETECTORS } from './detectors';
import { UNLIKELY_ATTACHMENT } from './detectors/attachments';
import { tags } from './detectors/tags';
import type { Finding } from './finding';

/** What the detectors make of one sentence, before any budget. */
export function detect(context: Context, detectors = DETECTORS): Finding[] {
  const findings = detectors.flatMap((detector) =>
    detector.find(context, context.judgement?.assessments[detector.code]?.doubts ?? []),
  );
  for (const breach of breachFindings(context, detectors))
    if (!findings.some(({ code, word }) => code === breach.code && word === breach.word))
      findings.push(breach);
  const isOff = (code: string): boolean => context.severities?.[code] === 'off';
  return [tags.code, UNLIKELY_ATTACHMENT].some(isOff)
    ? findings
    : withTagsJoined(context, findings);
}

/** A tag and an arc that are wrong together are one finding. */
function withTagsJoined(context: Context, findings: Finding[]): Finding[] {
  let joined = findings;
  for (const tag of findings.filter(({ code }) => code === tags.code)) {
    const arc = findings.find(
      ({ code, word, cells, isDormant }) =>
        code === UNLIKELY_ATTACHMENT && word === tag.word && cells && !isDormant,
    );
    // Only a tag that the tagger would underline has a surprisal.
    if (arc && tag.surprisal !== undefined && !tags.model?.misfit(context.fitOf(tags.code)))
      joined = joined.flatMap((one) => (one === tag ? [] : one === arc ? join(arc, tag) : one));
  }
  return joined;
}

function join(arc: Finding, { cells, evidence }: Finding): Finding {
  const { annotated, suggested } = evidence ?? {};
  const note = `Its tag is ${annotated?.text} (${annotated?.probability}); ${suggested?.text} is likelier (${suggested?.probability})`;
  return {
    ...arc,
    message: `${arc.message}. ${note}`,
    columns: [...(arc.columns ?? []), 'upos'],
    cells: { ...arc.cells, ...cells },
    evidence: arc.evidence && { ...arc.evidence, notes: [note, ...arc.evidence.notes] },
  };
}
