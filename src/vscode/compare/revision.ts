import { folderOf, type Uri } from '../../host/uri';
import { editionAt } from '../../service/features/comparing/folder-comparison';
import type { OtherSide } from '../../service/state/comparisons';
import type { Lens } from '../lens';

/** A file as a revision has it, also after a name such as HEAD has moved. */
export function fileAtRevision(
  { host }: Lens,
  name: string,
  uri: Uri,
  folder = folderOf(uri),
): OtherSide {
  return {
    name,
    read: async () => [...(await (await editionAt(host, name, folder, uri)).read(uri))].join(''),
    watch(listener) {
      const watching = new AbortController();
      void host.history?.watch(folder, listener, watching.signal);
      return { dispose: () => watching.abort() };
    },
  };
}
