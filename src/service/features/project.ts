import { difference } from '../../conllu/fixes/difference';
import { BYTE_ORDER_MARK, lineEndOf, withoutByteOrderMark } from '../../conllu/lines';
import { quoted } from '../../findings/likeness';
import type { Uri } from '../../host/uri';
import { RULE_FILE_VERSION } from '../../search/request';
import { RULE_FILE_NAME } from '../../search/rule-matches';
import { decodeTreebank, detectEncoding, encodeText } from '../../storage/encoding';
import { InputError } from '../../storage/input-error';
import { stepsTo } from '../state/globs';
import type { Place } from '../state/places';
import { NEW_PROJECT, PROJECT_FILE, readProject, withSilenced } from '../state/project-file';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

const NEW_TEXTS = {
  [PROJECT_FILE]: NEW_PROJECT,
  [RULE_FILE_NAME]: `version ${RULE_FILE_VERSION}\n`,
};

type TeamFile = keyof typeof NEW_TEXTS;

/** The project file or the rules that govern a document. A missing one is made. */
export function teamFileFor(workspace: Workspace, uri: Uri, name: TeamFile): Promise<Uri> {
  return amend(workspace, uri, name, (text) => text);
}

/** Turns a code off in a document's project file, and gives that file. */
export function silence(workspace: Workspace, uri: Uri, code: string): Promise<Uri> {
  return amend(workspace, uri, PROJECT_FILE, (text, place) => {
    const [problem] = readProject(text).problems;
    if (!problem) return withSilenced(text, code);
    throw new InputError(
      workspace.host.files.describe(place.uri),
      problem.message,
      problem.line + 1,
    );
  });
}

/** Adds a rule that marks one file's treebank alone, and gives the rule file. */
export async function addRule(
  workspace: Workspace,
  file: TreebankFile,
  { name, message, pattern }: Readonly<Record<'name' | 'message' | 'pattern', string>>,
): Promise<Uri> {
  const all = await workspace.treebanks.inWorkspace(file);
  const { members } = file.treebank;
  const own = all.find(({ key }) => key === members.key) ?? members;
  const others = all.flatMap((other) => (other === own ? [] : other.uris));
  return amend(workspace, file.uri, RULE_FILE_NAME, (text, { base }) => {
    const paths = pathsOnlyOf(own.uris, others, base);
    const files = paths.length > 0 ? `files ${paths.map(quoted).join(', ')}\n` : '';
    const body = ` {\n${`message ${quoted(message)}\n${files}${pattern}`.replace(/^/gm, '  ')}\n}`;
    const ended = (lines: string): string => lines.replaceAll('\n', lineEndOf(text));
    if (text.includes(ended(body))) return text;
    let free = name;
    for (let count = 2; text.includes(`rule ${free} {`); count++) free = `${name}-${count}`;
    return text + ended(`\nrule ${free}${body}\n`);
  });
}

/** The highest folders, or else the files, that hold some files and no others. None if `base` holds no others. */
function pathsOnlyOf(own: readonly Uri[], others: readonly Uri[], base: Uri): string[] {
  const shared = new Set(others.flatMap((uri) => stepsTo(base, uri)));
  const paths = own.flatMap((uri) => stepsTo(base, uri).find((path) => !shared.has(path)) ?? []);
  return shared.size > 0 ? [...new Set(paths)] : [];
}

/** A file with unsaved changes is changed in the editor, since those are the user's to save. */
async function amend(
  workspace: Workspace,
  governed: Uri,
  name: TeamFile,
  change: (text: string, place: Place) => string,
): Promise<Uri> {
  const { files, editor } = workspace.host;
  const place = await workspace.settings.placeFor(governed, name);
  if (!place) throw new InputError(name, 'open a folder to keep this file in');
  const { uri } = place;
  const unsaved = editor?.unsavedText(uri);
  if (editor && unsaved !== undefined) {
    const wanted = change(unsaved, place);
    if (wanted !== unsaved) await editor.applyEdits([{ uri, edits: difference(unsaved, wanted) }]);
    if (editor.unsavedText(uri) === wanted) return uri;
    throw new InputError(files.describe(uri), 'the file cannot be changed');
  }
  const stamp = (await files.stat(uri))?.stamp ?? null;
  const bytes = stamp === null ? encodeText(NEW_TEXTS[name], 'utf-8') : await files.read(uri);
  const text = decodeTreebank(bytes, files.describe(uri));
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const changed = mark + change(withoutByteOrderMark(text), place);
  if (changed === text && stamp !== null) return uri;
  await files.replace(uri, encodeText(changed, detectEncoding(bytes)), stamp);
  await workspace.changedOnDisk(uri);
  return uri;
}
