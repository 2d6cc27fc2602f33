import { onTestFinished } from 'vitest';
import type {
  FromReviewScreen,
  ReviewScope,
  ShownReview,
  ToReviewScreen,
} from '../../src/protocol/review-messages';
import type { CorrectionRule } from '../../src/service/features/review/repetition';
import { ReviewScreen } from '../../src/service/pages/screen/screen';
import { MemoryEditor } from './memory-host';
import { pageEditorOf } from './page';
import { KNIFE, knifeMarginals, scoresLine, type LabelledMarginals } from './scored-sentences';
import { conllu } from './sentences';

export type Entry = [words: string, marginals: LabelledMarginals];

export const knife = (subject: string, chance?: number): Entry => [
  KNIFE.replace('She', subject),
  knifeMarginals(chance),
];
export const when = (verb: string, index = 0): Entry => [
  `when/ADV/2/mark ${verb}/VERB/0/root`,
  [{ '2 advmod': 1 - 1e-4 * (index + 1), '2 mark': 1e-4 * (index + 1) }, { '0 root': 1 }],
];

/** The screen's service, with the test as its page. */
export async function screenOn(
  entries: Entry[],
  edit = (text: string) => text,
  scope: ReviewScope = { isOverview: false },
) {
  const editor = new MemoryEditor({
    'a.conllu': edit(entries.map(([words], index) => conllu(words, `s${index + 1}`)).join('')),
    'a.scores.jsonl': entries.map(([, marginals]) => scoresLine(marginals)).join('\n'),
  });
  const posted: ToReviewScreen[] = [];
  const rules: CorrectionRule[] = [];
  const page = {
    isShown: true,
    post: (message: ToReviewScreen) => posted.push(structuredClone(message)),
  };
  const screen = new ReviewScreen(editor.workspace, page, {
    inHand: () => undefined,
    ...pageEditorOf(editor),
    saveRule: async (_, rule) => (rules.push(rule), 'the.rules'),
    adapt: () => {},
  });
  onTestFinished(() => screen.dispose());
  await screen.start(scope);
  const shown = () => posted.findLast((message) => message.type === 'state')!.state as ShownReview;
  /** It is about what is on show, unless it names a revision. */
  async function ask(type: FromReviewScreen['type'], rest = {}) {
    const request = { type, ...rest } as FromReviewScreen;
    const { revision } = shown();
    const answer = await screen.receive({ revision, ...request } as never);
    return { ...shown(), ...answer };
  }
  return { editor, screen, rules, shown, ask };
}

export const marked = ({
  parts,
}: {
  parts: readonly { text: string; names: readonly string[] }[];
}) => parts.map(({ text, names }) => (names.length > 0 ? `${text}<${names}>` : text)).join('');
