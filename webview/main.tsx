import './panel.css';
import { render } from 'preact';
import { Panel } from './panel';

const root = document.getElementById('root');
if (root) render(<Panel />, root);
