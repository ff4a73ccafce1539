import { isNotePath, nameOf } from '../../files/paths.ts';
import type { LinkCheck } from './check.ts';

export const brokenBlock: LinkCheck = {
  type: 'broken-block',
  title: 'Broken blocks',
  fault({ subpath }, file, lookup) {
    if (file === null || !subpath.startsWith('#^') || !isNotePath(file)) return null;
    if (lookup.hasSubpath(file, subpath) !== false) return null;
    return `${nameOf(file)} has no block "${subpath.slice(1)}".`;
  },
};
