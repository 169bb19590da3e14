import { computed, effect, signal, useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { onStageKey } from '../controller/cursor';
import { pointerHandlers } from '../controller/pointer';
import { focusStage } from './controls';
import { paintOverlay } from './overlay';
import { rendererFor, stageShot } from './picture';
import type { Renderer, Shot } from './surface';
import * as state from '../controller/state';

const mounted = signal<{ kind: string; renderer: Renderer }>();
const renderer = computed(() =>
  mounted.value?.kind === state.viewKind.value ? mounted.value.renderer : undefined,
);
const holdsPart = computed(() => state.ghost.value !== undefined);

export function Stage() {
  const [stage, overlay] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const handlers = useMemo(pointerHandlers, []);
  const restorations = useSignal(0);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      state.size.value = [Math.max(1, contentRect.width), Math.max(1, contentRect.height)];
    });
    observer.observe(stage.current!);
    state.surfaceSource.value = () => renderer.value?.surfaceOf(stageShot.value);
    const stop = paintOnChange(overlay.current!);
    return () => (observer.disconnect(), stop());
  }, []);
  // The arrows then move the part.
  useEffect(() => void (holdsPart.value && focusStage()), [holdsPart.value]);

  return (
    <div
      ref={stage}
      class={`stage ${holdsPart.value ? 'part' : state.tool.value}`}
      role="application"
      aria-label="Board"
      aria-description="Arrow keys move the cursor, Enter draws, selects or places a part, and Delete erases"
      tabIndex={0}
      onKeyDown={onStageKey}
      {...handlers}
    >
      <Cells
        key={state.viewKind.value + restorations.value}
        onRestored={() => restorations.value++}
      />
      <canvas ref={overlay} />
    </div>
  );
}

function Cells({ onRestored }: { onRestored: () => void }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [canvas, kind] = [ref.current!, state.viewKind.value];
    // Without this, the browser would never give a lost context back.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', onRestored);
    const made = rendererFor(kind === 'voxels')
      .then(({ createRenderer }) => {
        if (!canvas.isConnected) return undefined;
        return (mounted.value = { kind, renderer: createRenderer(canvas) });
      })
      .catch(state.complain);
    return () => {
      mounted.value = undefined;
      void made.then((each) => each?.renderer.dispose());
    };
  }, []);
  return <canvas ref={ref} />;
}

/** Paints at most once a screen refresh, and the cells only if they have changed. */
function paintOnChange(overlay: HTMLCanvasElement): () => void {
  let request = 0;
  let painted: [Renderer?, Shot?] = [];
  return effect(() => {
    const [current, shot, surface] = [renderer.value, stageShot.value, state.surface.value];
    const marks = {
      pendingStrokes: state.pendingStrokes.value,
      pointed: state.pointed.value,
      age: state.pointedAge.value,
      explanation: state.explanation.value,
      selection: state.selection.value,
      landing: state.ghostAround(state.aim.value),
    };
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      if (current !== painted[0] || shot !== painted[1]) current?.paint(shot);
      painted = [current, shot];
      if (surface) paintOverlay(overlay, shot, surface, marks);
    });
  });
}
