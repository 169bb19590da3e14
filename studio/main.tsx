import { effect } from '@preact/signals';
import { render } from 'preact';
import { followAddress, listenForFiles } from './controller/files';
import { listenForKeys } from './controller/keys';
import { recall, rememberPage } from './controller/memory';
import { play, refresh, watch } from './controller/session';
import { complain, theme } from './controller/state';
import { App } from './view/App';
import './view/style.css';

async function start(): Promise<void> {
  const linked = location.hash.length > 1;
  const recalled = recall();
  effect(() => void (document.documentElement.dataset.theme = theme.value));
  const plays = await recalled;
  await refresh();
  await followAddress().catch(complain);
  render(<App />, document.body);
  watch();
  listenForKeys();
  listenForFiles();
  if (plays && !linked) play().catch(complain);
  rememberPage();
}

start().catch((error: Error) =>
  document.body.append(`The studio could not start: ${error.message}`),
);
