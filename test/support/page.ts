import type { PageEditor } from '../../src/service/pages/outcome';
import type { MemoryEditor } from './memory-host';

export function pageEditorOf(editor: MemoryEditor): PageEditor {
  return {
    open: async () => {},
    save: (uri) => editor.save(uri),
    onDidSave: () => ({ dispose() {} }),
  };
}
