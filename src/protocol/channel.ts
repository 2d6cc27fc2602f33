import type { FromLexiconView, LexiconPlace, ToLexiconView } from './lexicon-messages';
import type { Choice, FromPanel, ToPanel } from './messages';
import type { FromReviewScreen, ReviewScope, ToReviewScreen } from './review-messages';
import type { FromSearchView, SearchForm, ToSearchView } from './search-messages';

/** Each page by the name of its bundle: what it asks for, what it is told, and what it keeps through a reload. */
export interface Pages {
  panel: { request: FromPanel; message: ToPanel; kept: object };
  review: { request: FromReviewScreen; message: ToReviewScreen; kept: ReviewScope };
  lexicon: { request: FromLexiconView; message: ToLexiconView; kept: LexiconPlace };
  search: { request: FromSearchView; message: ToSearchView; kept: SearchForm };
}

export type PageName = keyof Pages;

/** What a page posts. With a serial, it is answered after every message that the request gives rise to. */
export interface Asking<Name extends PageName> {
  readonly request: Pages[Name]['request'];
  readonly serial?: number;
}

/** What is posted to a page. It draws all the messages of one delivery at once. */
export type Delivery<Name extends PageName> = readonly (
  Pages[Name]['message'] | (PageReply & { readonly type: 'answer'; readonly serial: number })
)[];

export interface PageReply {
  /** The request was refused, or has led to a question. Keys typed ahead were not meant for that. */
  readonly halts?: boolean;
  readonly choices?: readonly Choice[];
}

/** The extension's end of the channel to a page. */
export interface Page<Name extends PageName> {
  readonly isShown: boolean;
  post(...messages: Pages[Name]['message'][]): void;
}

/** What stands behind a page. */
export interface Presenter<Name extends PageName> {
  /** Resolves once the outcome has been posted. */
  receive(request: Pages[Name]['request']): Promise<PageReply>;
  /** The page has come into view, or has left it. */
  setShown?(isShown: boolean): void;
  /** The page has been closed. */
  dispose?(): void;
}
