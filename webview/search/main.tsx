import './search.css';
import { render } from 'preact';
import { SearchView } from './search-view';

const root = document.getElementById('root');
if (root) render(<SearchView />, root);
