/**
 * A placeholder, such as `{{date}}` or `<% tp.file.title %>`, stands for text that nobody knows yet. Lint reads a
 * template with each one masked: its characters are moved into Unicode's private use area, where they mean nothing to
 * Markdown or YAML. Every line and offset stays where it was, so the rest of the template is checked as usual.
 */
import { frontmatterBlock } from '../markdown/frontmatter-block.ts';
import { isTemplate, type Templates } from './templates.ts';

const TEMPLATER_TAG = /<%(?:[^<]|<(?!%))*?%>/g;
const ANY_PLACEHOLDER = new RegExp(`${TEMPLATER_TAG.source}|\\{\\{[^{}\\r\\n]*\\}\\}`, 'g');
const MASK_OFFSET = 0xe000;
const MASKED = /[\ue000-\ue07f]/g;

export function maskPlaceholders(templates: Templates, foldedPath: string, text: string): string {
  if (isTemplate(templates, foldedPath)) return text.replace(ANY_PLACEHOLDER, mask);
  return !templates.templaterHasFolder && text.includes('<%') ? text.replace(TEMPLATER_TAG, mask) : text;
}

function mask(placeholder: string): string {
  return placeholder.replace(/[\t -~]/g, (plain) => String.fromCharCode(plain.charCodeAt(0) + MASK_OFFSET));
}

export function unmask(text: string): string {
  return text.replace(MASKED, (masked) => String.fromCharCode(masked.charCodeAt(0) - MASK_OFFSET));
}

export function hasPlaceholder(masked: string): boolean {
  return masked.search(MASKED) >= 0;
}

/** Whether a placeholder may write the frontmatter's own lines, and not just a value, so that its shape is unknown. */
export function generatesFrontmatter(masked: string): boolean {
  const block = frontmatterBlock(masked);
  const source = typeof block === 'string' ? '' : masked.slice(block.start, block.end);
  // `<%*` runs a script, which may leave lines out or repeat them.
  return /^ *[\ue000-\ue07f]/m.test(source) || /<%[-_]?\*/.test(unmask(source));
}
