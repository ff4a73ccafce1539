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

export interface NoticeAction {
  label: string;
  run: () => void | Promise<void>;
}

export function notifyWithAction(message: string, label: string, run: NoticeAction['run']): void {
  notifyWithActions(message, [{ label, run }]);
}

/** A notice that `stays` is shown until it is clicked. */
export function notifyWithActions(message: string, actions: readonly NoticeAction[], stays = false): Notice {
  const content = createFragment();
  const row = content.createDiv({ cls: 'ml-notice' });
  row.createSpan({ text: message });
  for (const { label, run } of actions) {
    const onClick = (): void => {
      notice.hide();
      runOrNotify(run);
    };
    row.createEl('button', { text: label }).addEventListener('click', onClick, { once: true });
  }
  const notice = new Notice(content, stays ? 0 : LINGER_MS);
  return notice;
}
