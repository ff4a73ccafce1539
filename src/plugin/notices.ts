import { Notice } from 'obsidian';
import { messageOf, Refusal } from '../core/refusal.ts';

/** Long enough to read two lines and reach for the button. */
const LINGER_MS = 10_000;

export function notifyFailure(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error);
  new Notice(messageOf(error), LINGER_MS);
}

/** For work that has no form to show its failure in. */
export function runOrNotify(task: () => void | Promise<void>): void {
  (async () => task())().catch(notifyFailure);
}

export function notifyWithAction(message: string, label: string, action: () => void | Promise<void>): void {
  const content = createFragment();
  const row = content.createDiv({ cls: 'ml-notice' });
  row.createSpan({ text: message });
  const button = row.createEl('button', { text: label });
  const notice = new Notice(content, LINGER_MS);
  const run = (): void => {
    notice.hide();
    runOrNotify(action);
  };
  button.addEventListener('click', run, { once: true });
}
