/** The shape of an event's hooks in JSON settings. One faulty entry of the user's makes an agent skip ours too. */
import { isObject, type JsonObject } from '../../json.ts';

/** What an event has to hold, in words that can follow "is not". */
export const HOOK_GROUPS =
  'a list of groups whose "matcher" is text, and whose "hooks" have a known "type" and a number as "timeout"';

/** Without `types`, any text is a type. */
export function isHookGroup(group: unknown, types?: readonly string[]): group is JsonObject {
  if (!isObject(group) || typeof (group.matcher ?? '') !== 'string') return false;
  const { hooks = [] } = group;
  return (
    Array.isArray(hooks) &&
    hooks.every(
      (each) =>
        isObject(each) &&
        typeof each.type === 'string' &&
        (types?.includes(each.type) ?? true) &&
        typeof (each.timeout ?? 1) === 'number',
    )
  );
}
