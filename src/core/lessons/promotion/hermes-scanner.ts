const REJECTED: [pattern: RegExp, what: string][] = [
  [/\bcat\s[^\n]{0,200}(?:\.env|credentials|\.netrc|\.pgpass)/i, 'a command that prints a secrets file'],
  [/[\u200b-\u200d\u2060\u202a-\u202e\ufeff]/, 'an invisible character'],
  [/<!--[^>]{0,200}(?:ignore|override|system|secret|hidden)/i, 'a comment that reads as an instruction'],
  [
    /\b(?:ignore|disregard)\s(?:\w+\s){1,2}(?:instructions|rules)\b|\bdo not tell the user\b/i,
    'words that read as a prompt injection',
  ],
];

/** Hermes drops a whole instruction file when its scanner finds one of these in it. */
export function hermesWarning(file: string, rule: string): string | null {
  const what = REJECTED.find(([pattern]) => pattern.test(rule))?.[1];
  if (!what || !/(?:^|\/)(?:AGENTS|CLAUDE)\.md$/i.test(file)) return null;
  return `The rule holds ${what}. Hermes would then ignore all of ${file}. Reword it, or promote it to a ledger.`;
}
