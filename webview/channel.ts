import { useLayoutEffect, useState } from 'preact/hooks';
import type { PageReply, Asking, Delivery, PageName, Pages } from '../src/protocol/channel';
import { haltKeys, holdKeys } from './type-ahead';

const vscode = acquireVsCodeApi<object>();
const unanswered = new Map<number, (answer: PageReply) => void>();
const listeners = new Set<(message: Pages[PageName]['message']) => void>();
/** A page that is loaded again must not take the answers to its former self. */
let serial = Date.now();

window.addEventListener('message', ({ data }: MessageEvent<Delivery<PageName>>) => {
  for (const message of data) {
    if (message.type !== 'answer') listeners.forEach((receive) => receive(message));
    else {
      unanswered.get(message.serial)?.(message);
      unanswered.delete(message.serial);
    }
  }
});

/** A page's end of its channel to the extension. What several pages share uses one for all their names. */
export class Channel<Name extends PageName> {
  /** Outlasts the page, and a reload of the window. */
  get kept(): Partial<Pages[Name]['kept']> {
    return vscode.getState() ?? {};
  }

  keep(state: Pages[Name]['kept']): void {
    vscode.setState(state);
  }

  send(request: Pages[Name]['request'], onAnswer?: (answer: PageReply) => void): void {
    if (onAnswer) unanswered.set(++serial, onAnswer);
    vscode.postMessage({ request, serial: onAnswer && serial } satisfies Asking<Name>);
  }

  /** Sends a request that changes what keys mean, so that they wait until its outcome is drawn. */
  perform(request: Pages[Name]['request']): void {
    const release = holdKeys();
    this.send(request, ({ halts }) => (halts ? haltKeys() : release()));
  }

  /** Returns a function that stops listening. */
  listen(receive: (message: Pages[Name]['message']) => void): () => void {
    listeners.add(receive);
    return () => listeners.delete(receive);
  }
}

export const panelChannel = new Channel<'panel'>();
export const reviewChannel = new Channel<'review'>();
export const lexiconChannel = new Channel<'lexicon'>();
export const searchChannel = new Channel<'search'>();

/** For a page of which each message gives the whole state. */
export function useLastMessage<Name extends PageName>(
  channel: Channel<Name>,
): Pages[Name]['message'] | undefined {
  const [message, setMessage] = useState<Pages[Name]['message']>();
  useLayoutEffect(() => channel.listen(setMessage), []);
  return message;
}
