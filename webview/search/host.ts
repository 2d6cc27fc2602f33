import type { FromSearchView, SearchForm, ToSearchView } from '../../src/protocol/search-messages';

const EMPTY_FORM: SearchForm = {
  pattern: '',
  keys: '',
  commands: '',
  scope: 'file',
  target: 'annotation',
  threshold: 0.5,
};

const vscode = acquireVsCodeApi<Partial<SearchForm>>();

export function send(message: FromSearchView): void {
  vscode.postMessage(message);
}

/** Returns a function that stops listening. */
export function listen(receive: (message: ToSearchView) => void): () => void {
  const listener = (event: MessageEvent<ToSearchView>): void => receive(event.data);
  window.addEventListener('message', listener);
  return () => window.removeEventListener('message', listener);
}

export function loadForm(): SearchForm {
  return { ...EMPTY_FORM, ...vscode.getState() };
}

export function saveForm(form: SearchForm): void {
  vscode.setState(form);
}
