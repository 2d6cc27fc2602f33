import type { PageName } from '../../src/protocol/channel';
import type { HistoryRequest } from '../../src/protocol/messages';
import { Channel } from '../channel';
import { useKeys } from './use-keys';

const KEYS: Partial<Record<string, HistoryRequest['type']>> = {
  'Ctrl+Z': 'undo',
  'Ctrl+Shift+Z': 'redo',
  'Ctrl+Y': 'redo',
  'Ctrl+S': 'save',
};

export function perform(type: HistoryRequest['type']): void {
  new Channel<PageName>().perform({ type });
}

/** VS Code would aim these at the page, which has nothing to undo or save. */
export function useHistoryKeys(): void {
  useKeys((key) => {
    const type = KEYS[key];
    if (type) perform(type);
    return type !== undefined;
  });
}
