import { readSentences, type Stream } from '../conllu/read';
import type { PlacedSentence } from '../conllu/sentence';
import { InputError } from '../storage/input-error';
import { tokenized } from '../workers/plain-text';
import { checkType } from './arguments';
import { openInputs, type ModelOptions } from './model';
import { Turns } from './turns';

/** Both ways of parsing give CoNLL-U, and reject with an `InputError` if a sentence cannot be parsed. */
export interface Parser {
  /** Predicts HEAD and DEPREL, and changes no other character. */
  parse(conllu: string): Promise<string>;
  /** Finds the sentences and words of plain text, with their lemmas, tags, features and trees. */
  parseText(text: string): Promise<string>;
  /** Ends its threads, so that the process can. */
  close(): Promise<void>;
}

/** It goes by the current folder's project file, as the command line does for standard input. */
export async function openParser(options: ModelOptions = {}): Promise<Parser> {
  const { service, inputs } = await openInputs(options);
  const analyzer = await (await inputs.file('-')).analyzer();
  const turns = new Turns('parser');

  async function parse(
    blocks: Stream<PlacedSentence>,
    { retag }: { retag: boolean },
  ): Promise<string> {
    let conllu = '';
    const parsing = { decoder: 'best', keep: false, retag } as const;
    for await (const [{ sentence, number }, outcome] of analyzer.stream('parse', parsing, blocks)) {
      if ('result' in outcome) conllu += outcome.result;
      else if (number > 0) throw new InputError(`sentence ${number}`, outcome.skipped);
      else if (sentence.intact) conllu += sentence.source;
      else throw new InputError('the text', 'this is not CoNLL-U; parseText takes plain text');
    }
    return conllu;
  }

  return {
    parse: (conllu) =>
      turns.take(() => {
        checkType('The text', conllu, 'string');
        return parse(readSentences(conllu), { retag: false });
      }),
    parseText: (text) =>
      turns.take(() => {
        checkType('The text', text, 'string');
        return parse(tokenized(analyzer, [text]), { retag: true });
      }),
    close: () => turns.close(() => service.close()),
  };
}
