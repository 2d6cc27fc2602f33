import type { Memory } from '../../host/host';
import { schemeOf, type Uri } from '../../host/uri';

interface StoredSettled {
  readonly version: 1;
  readonly cells: readonly string[];
}

/** The cells of each file that were decided by leaving them as they are, which the text cannot show. */
export class Settled {
  private readonly byUri = new Map<Uri, Set<string>>();

  /** @param memory Where they outlast the window, if they are to. */
  constructor(
    private readonly onChange: () => void,
    private readonly memory?: Memory,
  ) {}

  has(uri: Uri, key: string): boolean {
    return this.of(uri).has(key);
  }

  set(uri: Uri, keys: readonly string[], isSettled: boolean): void {
    const settled = this.of(uri);
    for (const key of keys) settled[isSettled ? 'add' : 'delete'](key);
    const stored: StoredSettled = { version: 1, cells: [...settled] };
    // An untitled document's name will be another's tomorrow.
    if (schemeOf(uri) !== 'untitled')
      void this.memory?.update(`settled:${uri}`, settled.size > 0 ? stored : undefined);
    this.onChange();
  }

  clear(uri: Uri): void {
    this.set(uri, [...this.of(uri)], false);
  }

  private of(uri: Uri): Set<string> {
    const settled =
      this.byUri.get(uri) ?? new Set(this.memory?.get<StoredSettled>(`settled:${uri}`)?.cells);
    this.byUri.set(uri, settled);
    return settled;
  }
}
