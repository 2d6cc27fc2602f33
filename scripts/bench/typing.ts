import { measureInHost } from '../measuring/extension-host';
import type { Measurement } from '../measuring/measurement';

/** CPU time of the extension host's main thread for each keystroke, VS Code's own share included. */
export function benchTyping(): Promise<Measurement[]> {
  return measureInHost('typing');
}
