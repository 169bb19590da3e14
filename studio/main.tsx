import { effect } from '@preact/signals';
import { render } from 'preact';
import { keepCursorInSight } from './controller/cursor';
import { followAddress } from './controller/files';
import { listenForFiles } from './controller/incoming';
import { listenForKeys } from './controller/keys';
import { listenForClicks } from './controller/pointer';
import { play } from './controller/running';
import { refresh, refreshOnDemand } from './controller/session';
import { complain, theme } from './controller/state';
import { recallScene, recallTheme, rememberPage, restorePage } from './controller/storage';
import { App } from './view/App';
import './view/style.css';
import './view/phone.css';

async function start(): Promise<void> {
  const linked = location.hash.length > 1;
  recallTheme();
  effect(() => void (document.documentElement.dataset.theme = theme.value));
  const page = await recallScene();
  await refresh();
  if (page) restorePage(page);
  const plays = page ? page.playing : !matchMedia('(prefers-reduced-motion: reduce)').matches;
  await followAddress().catch(complain);
  render(<App />, document.body);
  refreshOnDemand();
  keepCursorInSight();
  listenForKeys();
  listenForClicks();
  listenForFiles();
  if (plays && !linked) play().catch(complain);
  await rememberPage();
}

start().catch((error: Error) =>
  document.body.append(`The studio could not start: ${error.message}`),
);
