// The selection, and the part that follows the pointer.
import { batch } from '@preact/signals';
import type { Source } from '../model/commands';
import { formOf } from '../model/form';
import { middleOf, type Position, range, type Region } from '../model/geometry';
import type { Change } from '../model/scene';
import { engine } from './engine';
import { middleOfView, pointAt } from './navigation';
import { newSeed, perform, refresh, showChange } from './session';
import * as state from './state';

/** Along the `tight` axes, the box shrinks to its live cells. */
export async function select(region?: Region, tight?: readonly number[]): Promise<void> {
  batch(() => {
    state.anchor.value = undefined;
    state.marquee.value = region;
  });
  try {
    await perform({ kind: 'select', region, tight });
  } finally {
    if (state.marquee.value === region) state.marquee.value = undefined;
  }
}

export const fillSelection = (): Promise<void> =>
  perform({ kind: 'fillInside', random: { seed: newSeed(), density: state.density.value } });

/** Every pair of axes. */
export const turnPlanes = (): (readonly [number, number])[] =>
  range(state.dimensions.value).flatMap((to) => range(to).map((from) => [from, to] as const));

export async function change(change: Change): Promise<void> {
  await engine.call('change', change);
  await showChange();
}

/** Takes up a pattern, or with none what was last copied here. */
export async function hold(source?: Source): Promise<void> {
  const remark = await (source ? engine.call('hold', source) : engine.call('holdCopy'));
  batch(() => {
    state.heldSource.value = source;
    state.dialog.value = state.notice.value = state.anchor.value = undefined;
    state.showsPrevious.value = false;
    if (remark) state.tell(remark);
  });
  await refresh();
  state.aim.value = state.pointed.value ?? middleOfView();
}

export function lift(): Promise<void> {
  const lifted = engine.call('lift');
  batch(() => {
    state.playing.value = state.showsPrevious.value = false;
    state.heldSource.value = undefined;
    pointAt(middleOf(state.selection.value!));
  });
  return lifted.then(refresh);
}

export function adoptRule(): Promise<void> {
  const form = { ...formOf(state.status.value.setting), rule: state.ghost.value!.rule! };
  return perform({ kind: 'configure', form });
}

export async function land(middle: Position = state.aim.value): Promise<void> {
  await engine.call('land', middle, state.landingMode.value);
  await showChange();
}

export async function release(): Promise<void> {
  await engine.call('release');
  await refresh();
}

export const cancel = (): Promise<void> => (state.ghost.value ? release() : select());
