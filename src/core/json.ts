export type JsonObject = Record<string, unknown>;

/** Whether parsed JSON is an object with keys, and not a list or null. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The objects in a list. Empty if the value is not a list. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Null for any text but a JSON object. The parser's message is dropped: it quotes the text, which may hold a secret. */
export function parseObject(json: string): JsonObject | null {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

/** The value under these keys, one inside the other. Undefined if one of them is missing. */
export function valueAt(value: unknown, keys: readonly string[]): unknown {
  return keys.reduce((each, key) => (isObject(each) ? each[key] : undefined), value);
}
