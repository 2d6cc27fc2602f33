import { splitLines, withoutByteOrderMark } from '../../../conllu/lines';
import { COLUMNS, metadata, type Sentence } from '../../../conllu/sentence';
import { isReleaseFile } from '../../../conllu/treebanks';
import { languageOfFile } from '../../../conllu/validation/language';
import { Contents } from '../../../findings/release/contents';
import { fileOfPart, NAME_RULE, PARTS, readRepositoryName } from '../../../findings/release/names';
import { newReadme, README_NAMES } from '../../../findings/release/readme';
import { TO_FETCH, UNRELEASED } from '../../../findings/release/root';
import { splitIntoParts, type Run } from '../../../findings/release/split';
import { counted } from '../../../findings/wording';
import { joined, nameOf, type Uri } from '../../../host/uri';
import { encodeText } from '../../../storage/encoding';
import { InputError } from '../../../storage/input-error';
import { NEW_PROJECT, PROJECT_FILE } from '../../state/project-file';
import type { Workspace } from '../../workspace';

/** Git for Windows would check files out with CR LF, which UD rejects. */
const GIT_ATTRIBUTES = '* text=auto eol=lf\n';
const STRAY = 'this block has no words, and would be lost; mend it, or join it to a sentence';

type Document = Sentence[];

/**
 * Makes a UD repository, or fills the empty one that UD has made. It replaces no file, and changes no source.
 * @returns What was made, and what is left to do.
 */
export async function newRepository(
  workspace: Workspace,
  folder: Uri,
  sources: readonly Uri[],
  givenLanguage?: string,
): Promise<string[]> {
  const { files } = workspace.host;
  const refuse = (cause: string): never => {
    throw new InputError(files.describe(folder), cause);
  };
  const naming = readRepositoryName(nameOf(folder)) ?? refuse(NAME_RULE);
  const language =
    givenLanguage ?? naming.language ?? sources.map(languageOfFile).find(Boolean) ?? '';
  if (language !== (naming.language ?? language) || !/^[a-z]{2,3}$/.test(language))
    refuse(`give this language’s ISO code${naming.language ? `, ${naming.language}` : ''}`);
  const present = await files.namesIn(folder);
  if (present.some(isReleaseFile)) refuse('this folder has release files already');

  const { documents, notes } = await documentsIn(workspace, sources);
  const whole = documents.map((document) => [runOf(document)]);
  const cut = documents.map((document) =>
    startsDocument(document[0]) ? [runOf(document)] : document.map((one) => runOf([one])),
  );
  const ofWhole = splitIntoParts(whole);
  const split =
    ofWhole ??
    splitIntoParts(cut) ??
    refuse('no split by whole documents fits UD’s size rules; divide the longest with ‘# newdoc’');
  if (!ofWhole)
    notes.push('Files without ‘# newdoc’ were cut between sentences, to fit the sizes.');
  if (new Set(documents.map(([first]) => startsDocument(first))).size > 1)
    notes.push('Some files start without ‘# newdoc’. Add it where they join another’s document.');

  const contents = new Contents();
  const texts = new Map<string, string>();
  const made: string[] = [];
  for (const part of PARTS) {
    const runs = (ofWhole ? whole : cut).flat().filter((run) => split.get(run) === part);
    const sentences = runs.flatMap((run) => run.sentences);
    if (sentences.length === 0) continue;
    for (const sentence of sentences) contents.add(sentence, part);
    const name = fileOfPart(`${language}_${naming.treebank}`, part);
    texts.set(name, sentences.map(asReleased).join(''));
    made.push(`Made ${name}, with ${counted(contents.words[part], 'word')}.`);
  }
  const readme = README_NAMES.find((name) => present.includes(name)) ?? 'README.md';
  texts.set(readme, newReadme(contents));
  texts.set('.gitattributes', GIT_ATTRIBUTES).set(`${UNRELEASED}/${PROJECT_FILE}`, NEW_PROJECT);
  for (const [name, text] of texts) {
    const uri = joined(folder, name);
    if (!(await files.stat(uri))) await files.replace(uri, encodeText(text, 'utf-8'), null);
  }
  const toFetch = Object.entries(TO_FETCH).filter(([name]) => !present.includes(name));
  return [
    ...made,
    ...notes,
    `Fill in ${readme}.`,
    ...toFetch.map(([name, what]) => `Add ${name}, ${what}.`),
  ];
}

/** A file starts a document too. Pieces with one `newdoc id` are one. */
async function documentsIn(
  { host, files, reviews }: Workspace,
  sources: readonly Uri[],
): Promise<{ documents: Document[]; notes: string[] }> {
  const documents = new Map<unknown, Document>();
  const notes: string[] = [];
  for (const uri of sources) {
    const [file, name] = [await files.read(uri), host.files.describe(uri)];
    const { sentences } = file;
    if (sentences.length === 0) throw new InputError(name, 'this file has no sentences');
    if (sentences[0].layout.join() !== COLUMNS.join())
      throw new InputError(name, 'UD takes only the ten columns of CoNLL-U');
    const stray = file.document.blocks.find((one) => !one.number && one.sentence.source.trim());
    if (stray) throw new InputError(name, STRAY, stray.line + 1);
    const decisions = await reviews.load(file);
    if (sentences.some((sentence) => decisions.unreviewed(sentence, COLUMNS).length > 0))
      notes.push(`${name} has guesses that nobody has reviewed. The release does not mark them.`);

    let key: unknown = file;
    for (const sentence of sentences) {
      if (startsDocument(sentence)) key = metadata(sentence, 'newdoc id') ?? sentence;
      if (!documents.get(key)?.push(sentence)) documents.set(key, [sentence]);
    }
  }
  return { documents: [...documents.values()], notes };
}

function startsDocument({ comments }: Sentence): boolean {
  return comments.some(({ text }) => /^#\s*newdoc(\s+id\s*=|\s*$)/.test(text));
}

function runOf(sentences: Sentence[]): Run & { readonly sentences: Sentence[] } {
  return { sentences, words: sentences.reduce((sum, { wordCount }) => sum + wordCount, 0) };
}

function asReleased({ source }: Sentence): string {
  const lines = splitLines(withoutByteOrderMark(source)).filter((line) => /[^ \t]/.test(line));
  return `${lines.join('\n')}\n\n`;
}
