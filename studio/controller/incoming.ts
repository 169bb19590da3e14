// What the browser hands the page: dropped files, pastes and new addresses.
import { paste } from './clipboard';
import { followAddress, openFiles } from './files';
import { isTyping } from './keys';
import { complain } from './state';

export function listenForFiles(): void {
  const receive = (event: Event, data: DataTransfer | null) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData('text/plain')];
    if (files.length === 0 && (!text || isTyping(event))) return;
    event.preventDefault();
    (files.length > 0 ? openFiles(files) : paste(text!)).catch(complain);
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => receive(event, event.dataTransfer));
  addEventListener('paste', (event) => receive(event, event.clipboardData));
  addEventListener('hashchange', () => followAddress().catch(complain));
}
