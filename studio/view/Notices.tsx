import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import * as state from '../controller/state';
import { count } from './controls';

/** News fades; an error stays until it is dismissed or overtaken. */
export function Notices() {
  const notice = state.notice.value;
  const dismiss = () => (state.notice.value = undefined);
  useEffect(() => {
    const timer = notice?.isError === false ? setTimeout(dismiss, 5000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notices">
      {state.previous.value && (
        <p class="notice" role="status">
          Showing generation {count(state.status.value.generation - 1n)}, the previous state
        </p>
      )}
      {state.status.value.cropped && (
        <p class="notice">The pattern has outgrown the view, which shows its middle</p>
      )}
      {state.jobs.value.map((job) => (
        <Progress key={job.began} {...job} />
      ))}
      {notice && (
        <p
          class={notice.isError ? 'notice error' : 'notice'}
          role={notice.isError ? 'alert' : 'status'}
        >
          <span>{notice.text}</span>
          <button class="icon" aria-label="Dismiss" onClick={dismiss}>
            <X size={16} />
          </button>
        </p>
      )}
    </div>
  );
}

/** A quick job is done before this shows. */
function Progress({ label, began, cancel }: state.PendingWork) {
  const elapsed = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => (elapsed.value = performance.now() - began), 400);
    return () => clearInterval(timer);
  }, []);
  if (!elapsed.value) return null;
  return (
    <p class="notice">
      <span role="status">{label}…</span>
      <progress aria-label={label} />
      <span class="hint">{Math.floor(elapsed.value / 1000)} s</span>
      <button class="worded" onClick={cancel}>
        Cancel
      </button>
    </p>
  );
}
