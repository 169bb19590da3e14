import type { LucideIcon } from 'lucide-preact';
import { attempt } from './state';

/** Something that the user can do. */
export interface Action {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly keys: readonly string[];
  readonly run: () => unknown;
  readonly enabled?: () => boolean;
  /** Only a switch has this. */
  readonly checked?: () => boolean;
}

export const action = (
  label: string | (() => string),
  icon: LucideIcon,
  keys: string,
  run: Action['run'],
  more?: Pick<Action, 'enabled' | 'checked'>,
): Action => ({
  get label() {
    return typeof label === 'string' ? label : label();
  },
  icon,
  keys: keys.split(' ').filter(Boolean),
  run,
  ...more,
});

export function trigger({ run, enabled }: Action): void {
  if (enabled?.() !== false) void attempt(run);
}
