/**
 * Reads and changes the values in a view's stored state. Another version may have written them, so any type
 * can come.
 */
import type { ListPosition } from './virtual-list.tsx';

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function textListOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((each) => typeof each === 'string') : [];
}

export function positionOf(value: unknown): ListPosition | null {
  const { key, offset } = (value ?? {}) as Record<string, unknown>;
  return typeof key === 'string' && typeof offset === 'number' ? { key, offset } : null;
}

export function toggled(list: readonly string[], member: string): string[] {
  return list.includes(member) ? list.filter((each) => each !== member) : [...list, member];
}
