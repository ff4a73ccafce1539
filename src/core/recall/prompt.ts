const READ = { start: 2000, end: 1000 };

/** The request stands before or after a pasted document, so the middle of a long prompt is not read. */
export function readPart(prompt: string): string {
  if (prompt.length <= READ.start + READ.end) return prompt;
  return `${prompt.slice(0, READ.start)}\n${prompt.slice(-READ.end)}`;
}
