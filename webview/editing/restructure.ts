import type { StructureOperation } from '../../src/conllu/structure/operations';
import type { ShownSentence } from '../../src/protocol/messages';
import { edit } from '../requests';

/** The last step of a prompt, so it gives no further one. */
export function restructure(sentence: ShownSentence, operation: StructureOperation): undefined {
  edit(sentence, { type: 'restructure', operation });
  return undefined;
}
