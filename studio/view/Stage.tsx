import { computed, effect, signal, useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { onStageKey } from '../controller/cursor';
import { pointerHandlers } from '../controller/pointer';
import * as state from '../controller/state';
import { focusStage } from './controls';
import { paintOverlay } from './overlay';
import { picture, rendererFor } from './picture';
import type { Renderer, Shot } from './surface';

const painting = signal<{ mode: string; painter: Renderer }>();
const painter = computed(() =>
  painting.value?.mode === state.mode.value ? painting.value.painter : undefined,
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
    state.surveyor.value = () => painter.value?.surfaceOf(picture.value);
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
      <Cells key={state.mode.value + restorations.value} onRestored={() => restorations.value++} />
      <canvas ref={overlay} />
    </div>
  );
}

function Cells({ onRestored }: { onRestored: () => void }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [canvas, mode] = [ref.current!, state.mode.value];
    // Without this, the browser would never give a lost context back.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', onRestored);
    const made = rendererFor(mode === 'voxels')
      .then(({ createPainter }) => {
        if (!canvas.isConnected) return undefined;
        return (painting.value = { mode, painter: createPainter(canvas) });
      })
      .catch(state.complain);
    return () => {
      painting.value = undefined;
      void made.then((each) => each?.painter.dispose());
    };
  }, []);
  return <canvas ref={ref} />;
}

/** Paints at most once a screen refresh, and the cells only if they have changed. */
function paintOnChange(overlay: HTMLCanvasElement): () => void {
  let request = 0;
  let painted: [Renderer?, Shot?] = [];
  return effect(() => {
    const [by, shown, over] = [painter.value, picture.value, state.surface.value];
    const marks = {
      dabs: state.dabs.value,
      pointed: state.pointed.value,
      age: state.pointedAge.value,
      explanation: state.explanation.value,
      selection: state.selection.value,
      landing: state.ghostAround(state.aim.value),
    };
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      if (by !== painted[0] || shown !== painted[1]) by?.paint(shown);
      painted = [by, shown];
      if (over) paintOverlay(overlay, shown, over, marks);
    });
  });
}
