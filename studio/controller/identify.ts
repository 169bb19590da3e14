import { connect, type Connection, engine } from './engine';
import { identity, playing, selection, showsPrevious } from './state';

let helper: Connection | undefined;

export function forgetIdentity(): void {
  helper?.close();
  helper = identity.value = undefined;
}

/** A search for a cycle can be long, so it gets a worker of its own, which any edit ends. */
export async function identify(): Promise<void> {
  forgetIdentity();
  playing.value = showsPrevious.value = false;
  identity.value = 'working';
  const mine = (helper = connect());
  try {
    const ofSelection = selection.value !== undefined;
    const found = await mine.call('identify', await engine.call('excerpt'));
    if (mine === helper) identity.value = { ...found, ofSelection };
  } catch (error) {
    identity.value = undefined;
    throw error;
  } finally {
    mine.close();
  }
}
