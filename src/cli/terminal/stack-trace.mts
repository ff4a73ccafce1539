import fs from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { ifPossible } from '../disk/file-errors.mts';

/**
 * Rewrites a stack trace so that it names our source files instead of the bundle. Node can do this by itself, but then
 * it loads the source map at every start, and not only after an error. Without the map, the trace is left as it is.
 */
export function withSourceLines(stack: string): string {
  const map = ifPossible(
    () => new SourceMap(JSON.parse(fs.readFileSync(`${__filename}.map`, 'utf8')) as SourceMapPayload),
  );
  return stack.replace(/^ {4}at .*:(\d+):(\d+)\)?$/gm, (frame, line: string, column: string) => {
    if (map === null || !frame.includes(__filename)) return frame;
    // A trace counts lines and columns from 1, and a source map from 0.
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return frame;
    const file = entry.originalSource.replace(/^(?:\.\.\/)+/, '');
    return `    at ${file}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  });
}
