import { measureInHost } from '../measuring/extension-host';
import type { Measurement } from '../measuring/measurement';

/** What the extension host holds with English EWT train open, and whether use makes that grow. */
export function benchMemory(): Promise<Measurement[]> {
  return measureInHost('memory');
}
