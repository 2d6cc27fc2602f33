import { measureInHost } from '../measuring/extension-host';
import type { Measurement } from '../measuring/measurement';

/** What loading and activating the extension costs the extension host's main thread. */
export function benchActivation(): Promise<Measurement[]> {
  return measureInHost('activation');
}
