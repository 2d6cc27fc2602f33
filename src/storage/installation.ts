import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The files that ship with the product, under the folder that holds `dist` and `media`. */
export class Installation {
  private compiled: Promise<WebAssembly.Module> | undefined;

  constructor(readonly root: string) {}

  get bundledModel(): string {
    return join(this.root, 'media', 'bundled.model');
  }

  workerScript(name: 'analysis' | 'training' | 'adaptation' | 'search'): string {
    return join(this.root, 'dist', `${name}-worker.js`);
  }

  kernels(): Promise<WebAssembly.Module> {
    return (this.compiled ??= readFile(join(this.root, 'dist', 'kernels.wasm')).then((bytes) =>
      WebAssembly.compile(bytes),
    ));
  }
}
