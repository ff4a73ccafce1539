/** Text that reaches a transcript in the user's name, although an agent's program or our hook wrote it. */

/** Claude Code's and Codex's. The user's own words may follow such a block. */
const BLOCK =
  /^\s*<(system-reminder|ide_\w{1,40}|environment_context|user_instructions|hook_prompt|turn_aborted|user_shell_command|subagent_notification|skill)\b[^>]{0,400}>[^]*?<\/\1>/;

const WHOLE_MESSAGES = [
  // Claude Code
  /^\s*(?:<(?:system-reminder|task-notification|(?:local-)?command-|bash-|ide_)|\[Request interrupted)/,
  // Codex
  /^\s*# AGENTS\.md instructions/,
  // Hermes
  /^\s*\[(?:CONTEXT (?:COMPACTION|SUMMARY)|ASYNC DELEGATION|IMPORTANT: |System: )/,
];

/** The first line of a paragraph that our hook adds, or that Hermes puts before the user's words. */
export const INJECTED_PARAGRAPH =
  /^(?:# (?:Lessons[: ]|Lesson files that|Workflows\s*$)|Mistake Ledger: this reads as|About your last turn:|(?:Blocked by|Warning from) lesson |\[System note: )/;

/** What is left of a user's message without the injected text. */
export function typedPart(message: string): string {
  let rest = message;
  for (let found; (found = BLOCK.exec(rest));) rest = rest.slice(found[0].length);
  if (WHOLE_MESSAGES.some((start) => start.test(rest))) return '';
  return rest
    .split(/\r?\n\s*\n/)
    .filter((paragraph) => !INJECTED_PARAGRAPH.test(paragraph.trimStart().split('\n', 1)[0] ?? ''))
    .join('\n\n');
}
