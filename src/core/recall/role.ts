import { namesRole } from '../fleet/files.ts';

/** False for a lesson whose scope names only other roles. */
export function isForRole({ scope }: { scope: string | null }, role: string | undefined): boolean {
  return !role?.trim() || !scope || namesRole(scope, role.trim());
}
