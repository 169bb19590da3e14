import { computed, effect, signal, useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { onStageKey } from '../controller/cursor';
import { pointerHandlers } from '../controller/pointer';
import * as state from '../controller/state';
import * as flat from './flat';
import { paintOverlay } from './overlay';
import { PALETTES } from './palette';
import type { Renderer, Shot } from './surface';

const picture = computed((): Shot => ({
  ...state.scene.value!,
  view: state.view.value,
  camera: state.camera.value,
  size: state.size.value,
  palette: PALETTES[state.theme.value],
  showsPlane: state.tool.value !== 'move' || state.planeShown.value,
}));

const painting = signal<{ mode: string; painter: Renderer; canvas: HTMLCanvasElement }>();
const painter = computed(() =>
  painting.value?.mode === state.mode.value ? painting.value.painter : undefined,
);
const surface = computed(() => painter.value?.surfaceOf(picture.value));

/** The stage as a PNG. A WebGL canvas can be read only just after it is painted. */
export function photograph(): Promise<Blob | null> {
  painter.value?.paint(picture.value);
  return new Promise((resolve) =>
    painting.value ? painting.value.canvas.toBlob(resolve) : resolve(null),
  );
}

export function Stage() {
  const [stage, overlay] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const handlers = useMemo(() => pointerHandlers(() => surface.value), []);
  const restorations = useSignal(0);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      state.size.value = [Math.max(1, contentRect.width), Math.max(1, contentRect.height)];
    });
    observer.observe(stage.current!);
    const stop = paintOnChange(overlay.current!);
    return () => (observer.disconnect(), stop());
  }, []);

  return (
    <div
      ref={stage}
      class={`stage ${state.tool.value}`}
      role="application"
      aria-label="Board"
      aria-description="Arrow keys move the cursor, Enter draws and Delete erases"
      tabIndex={0}
      onKeyDown={(event) => onStageKey(event, surface.value)}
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
    const made = (mode === 'flat' ? Promise.resolve(flat) : import('./voxels'))
      .then(({ createPainter }) => {
        if (!canvas.isConnected) return undefined;
        return (painting.value = { mode, painter: createPainter(canvas), canvas });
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
    const [by, shown, over] = [painter.value, picture.value, surface.value];
    const marks = {
      dabs: state.dabs.value,
      pointed: state.pointed.value,
      explanation: state.explanation.value,
    };
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      if (by !== painted[0] || shown !== painted[1]) by?.paint(shown);
      painted = [by, shown];
      if (over) paintOverlay(overlay, shown, over, marks);
    });
  });
}
