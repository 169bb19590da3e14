import type { LucideIcon } from 'lucide-preact';
import { complain } from './state';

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

export function trigger({ run, enabled }: Pick<Action, 'run' | 'enabled'>): void {
  if (enabled?.() !== false) Promise.resolve(run()).catch(complain);
}
