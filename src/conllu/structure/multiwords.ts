import { checkedMultiwordForm } from './cell-values';
import { newLine, tokensOf, wordAt, wordsIn, type Draft, type Line, type Node } from './draft';
import { absorbMisc, clearEnd, moveEnd, moveStart, setGap, warnOfLoss } from './misc';
import { Refusal, type MakeMultiword } from './operations';

/** Multiword tokens that lie wholly in the range become part of the new one. */
export function makeMultiword(draft: Draft, operation: MakeMultiword): void {
  const words = wordsIn(draft, operation);
  checkWholeTokens(draft, words);
  const tokens = tokensOf(words);
  if (tokens.length === 1) throw new Refusal(`‘${tokens[0].form}’ is a multiword token already.`);

  const multiword = newLine(
    checkedMultiwordForm(operation.form ?? tokens.map(({ form }) => form).join('')),
  );
  moveStart(tokens[0], multiword);
  moveEnd(tokens[tokens.length - 1], multiword);
  for (const token of tokens) {
    if ('kind' in token) clearEnd(token);
    else absorbMisc(draft, token, multiword);
  }
  for (const word of words) word.multiword = multiword;
}

/** Words that spell their token leave the text as it is. Others replace it there, with spaces. */
export function dissolveMultiword(draft: Draft, number: number): void {
  const { multiword, form } = wordAt(draft, number);
  if (!multiword) throw new Refusal(`‘${form}’ is not part of a multiword token.`);
  const words = wordsOfToken(draft, multiword);
  const forms = words.map((word) => word.form);
  const spellsToken = forms.join('') === multiword.form;
  for (const word of words) {
    word.multiword = undefined;
    setGap(word, spellsToken ? '' : ' ');
  }
  moveStart(multiword, words[0]);
  moveEnd(multiword, words[words.length - 1]);
  const features = multiword.feats === '_' ? [] : [{ text: multiword.feats }];
  warnOfLoss(draft, multiword, [...features, ...multiword.misc]);
  if (!spellsToken)
    draft.warnings.push(`The text now has ‘${forms.join(' ')}’ for ‘${multiword.form}’.`);
}

export function wordsOfToken({ nodes }: Draft, token: Line): Node[] {
  return nodes.filter((node) => node.multiword === token || node === token);
}

export function checkWholeTokens(draft: Draft, words: readonly Node[]): void {
  const cut = tokensOf(words).find((token) =>
    wordsOfToken(draft, token).some((word) => !words.includes(word)),
  );
  if (cut)
    throw new Refusal(`This cuts through the multiword token ‘${cut.form}’. Dissolve it first.`);
}
