import { ImportIndex, type ImportKind } from '../analysis/imports';
import { InputError } from './input-error';

/** Indexes another parser's output. Its lines are checked later, each against its sentence. */
export async function loadImport(
  name: string,
  kind: ImportKind,
  lines: AsyncIterable<string> | Iterable<string>,
): Promise<ImportIndex> {
  const index = new ImportIndex(kind);
  let number = 0;
  for await (const line of lines) {
    number++;
    if (index.isEmpty && line.trim() !== '' && !/^\s*\{./.test(line)) {
      throw new InputError(name, 'expected JSON Lines: one whole object on each line', number);
    }
    index.add(line);
  }
  if (index.isEmpty) throw new InputError(name, 'this file is empty');
  return index;
}
