import { useComputed, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { fit, isLifeInView, switchFollowing } from '../controller/session';
import { follows } from '../model/view';
import { withCommas } from '../model/wording';
import { PartNotice } from './EditBar';
import { Dismiss, TextButton } from './controls';
import * as state from '../controller/state';

/** News fades; an error stays until it is dismissed or overtaken. */
export function Notices() {
  const notice = state.notice.value;
  const isCropped = useComputed(() => state.status.value.cropped);
  const dismiss = () => (state.notice.value = undefined);
  useEffect(() => {
    const timer = notice?.isError === false ? setTimeout(dismiss, 5000) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notices">
      {state.showsPrevious.value && (
        <p class="notice" role="status">
          Showing generation {withCommas(state.status.value.generation)}, the previous state
        </p>
      )}
      {isCropped.value && (
        <p class="notice">The pattern has outgrown the view, which shows its middle</p>
      )}
      <PartNotice />
      <OutOfSight />
      {state.goal.value !== undefined && state.playing.value && (
        <Progress
          key={state.goal.value}
          label={`Going to generation ${withCommas(state.goal.value)}`}
          began={performance.now()}
          cancel={() => (state.playing.value = false)}
        />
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
          <Dismiss label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}

/** It looks now and then, so as to add nothing to the cost of a frame. */
function OutOfSight() {
  const isLost = useSignal(false);
  useEffect(() => {
    let seen: unknown[] = [];
    const timer = setInterval(() => {
      const shown = [state.scene.value, state.view.value, state.size.value];
      if (shown.every((each, i) => each === seen[i])) return;
      seen = shown;
      isLost.value = state.status.value.population > 0 && !state.ghost.value && !isLifeInView();
    }, 500);
    return () => clearInterval(timer);
  }, []);
  if (!isLost.value) return null;
  return (
    <p class="notice">
      <span role="status">No live cell is in view</span>
      <TextButton onClick={fit}>Show them</TextButton>
      {!follows(state.view.value, state.dimensions.value) && (
        <TextButton onClick={() => switchFollowing(true)}>Follow</TextButton>
      )}
    </p>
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
      <TextButton onClick={cancel}>Cancel</TextButton>
    </p>
  );
}
