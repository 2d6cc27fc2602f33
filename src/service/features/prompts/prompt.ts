import type { Row, Sentence } from '../../../conllu/sentence';
import type { StructureOperation } from '../../../conllu/structure/operations';

export interface TextQuestion {
  readonly prompt: string;
  readonly value?: string;
  readonly valueSelection?: [start: number, end: number];
}

/** How to put a question to the user. The answer is undefined if they cancel. */
export interface Ask {
  text(
    question: TextQuestion,
    refusalOf: (text: string) => string | undefined,
  ): PromiseLike<string | undefined>;
  choice<Value>(
    question: string,
    choices: readonly { label: string; description?: string; value: Value }[],
  ): PromiseLike<Value | undefined>;
}

/** What a command was aimed at when it started. */
export interface PromptTarget {
  readonly sentence: Sentence;
  /** The selected rows, or the one under the cursor. */
  readonly rows: readonly Row[];
  readonly ask: Ask;
  refusalOf(operation: StructureOperation): string | undefined;
}

/** An operation, the reason why there can be none, or undefined if the user cancelled. */
export type PromptResult = StructureOperation | string | undefined;

/** Asks for whatever an operation still needs. */
export type EditPrompt = (target: PromptTarget) => PromptResult | Promise<PromptResult>;

export function onRow(
  prompt: (target: PromptTarget, row: Row) => ReturnType<EditPrompt>,
): EditPrompt {
  return (target) =>
    target.rows[0] ? prompt(target, target.rows[0]) : 'Put the cursor on the line of a word.';
}

/** Asks for a text, and shows while it is typed why the operation made from it would be refused. */
export async function askText(
  target: PromptTarget,
  question: TextQuestion,
  operationOf: (text: string) => StructureOperation,
): Promise<PromptResult> {
  const text = await target.ask.text(question, (value) => target.refusalOf(operationOf(value)));
  return text === undefined ? undefined : operationOf(text);
}
