import type { FromPanel, PanelAction, ToPanel } from '../src/protocol/messages';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences';

const vscode = acquireVsCodeApi<Partial<Preferences>>();

export function send(message: FromPanel): void {
  vscode.postMessage(message);
}

export function run(action: PanelAction): void {
  send({ type: 'run', action });
}

/** Returns a function that stops listening. */
export function listen(receive: (message: ToPanel) => void): () => void {
  const listener = (event: MessageEvent<ToPanel>): void => receive(event.data);
  window.addEventListener('message', listener);
  return () => window.removeEventListener('message', listener);
}

export function loadPreferences(): Preferences {
  return { ...DEFAULT_PREFERENCES, ...vscode.getState() };
}

export function savePreferences(preferences: Preferences): void {
  vscode.setState(preferences);
}
