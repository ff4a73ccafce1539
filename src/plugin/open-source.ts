import { Notice, type App, type PaneType } from 'obsidian';
import { isHidden } from '../core/files/paths.ts';
import { runOrNotify } from './notices.ts';

export function notifyNoNote(path: string): void {
  new Notice(`${path} is not a note in this vault. It may have been moved or deleted.`);
}

/** Opens a note at a line, counted from 1, or says why Obsidian cannot. */
export function openSource(app: App, path: string, line: number, pane: PaneType | boolean = false): void {
  const file = app.vault.getFileByPath(path);
  if (/\.mdc$/i.test(path)) {
    new Notice(`Obsidian cannot open .mdc files. Open ${path} at line ${line} in another editor.`);
  } else if (file) {
    runOrNotify(() =>
      app.workspace.getLeaf(pane).openFile(file, { active: true, eState: { line: line - 1 } }),
    );
  } else if (isHidden(path)) {
    new Notice(`Obsidian cannot open files in a dot folder. Open ${path} at line ${line} in another editor.`);
  } else {
    notifyNoNote(path);
  }
}
