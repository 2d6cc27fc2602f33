import { UNLIKELY_ATTACHMENT } from '../../../findings/detectors/attachments';
import { nameWord } from '../../../findings/wording';
import type { Item } from '../../features/review/review';

/** Why a word is doubted, in whole sentences. The chances stand beside each side, so they are left out. */
export function reasonsFor(item: Item): string[] {
  const claim = item.code === UNLIKELY_ATTACHMENT ? parsersClaim(item) : item.message;
  const notes = (item.evidence?.notes ?? []).filter((note) => !claim.includes(note));
  return [claim, ...notes].map((reason) => reason.replace(/\.?$/, '.'));
}

function parsersClaim({ placed: { sentence }, word, cells, message, isTentative }: Item): string {
  if (!cells?.head) return message;
  const { form, head, deprel } = sentence.words[word - 1];
  const would = isTentative ? 'The parser might' : 'The parser would';
  const named = (id: string): string => nameWord(sentence, Number(id));
  if (cells.head === head)
    return `${would} keep the head of ‘${form}’ and call it ${cells.deprel}, not ${deprel}`;
  if (cells.head === '0') return `${would} make ‘${form}’ the root of the sentence`;
  const instead = head === '0' ? 'and not make it the root' : `not to ${named(head)}`;
  return `${would} attach ‘${form}’ to ${named(cells.head)}, ${instead}`;
}
