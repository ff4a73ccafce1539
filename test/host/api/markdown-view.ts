import { debounce } from './debounce.ts';
import { readText } from './disk.ts';
import { Editor } from './editor.ts';
import type { TFile } from './files.ts';
import { Menu } from './menu.ts';
import { readMetadata, resolveSubpath } from './note-metadata.ts';
import { ItemView } from './view.ts';

/** Typing reaches the disk this much later, as `TextFileView.requestSave` documents. */
const SAVE_DELAY = 2000;

export class MarkdownView extends ItemView {
  navigation = true;
  icon = 'file-text';
  file: TFile | null = null;
  #area = this.contentEl.createEl('textarea', {
    cls: 'editor',
    attr: { 'aria-label': 'Note', spellcheck: false },
  });
  #unsaved = false;
  editor = new Editor(this.#area);
  requestSave = debounce(() => this.#saveTyping(), SAVE_DELAY);

  getViewType() {
    return 'markdown';
  }

  getDisplayText() {
    return this.file?.basename ?? '';
  }

  getMode() {
    return 'source';
  }

  getViewData() {
    return this.editor.getValue();
  }

  getState() {
    return { file: this.file?.path };
  }

  async setState({ file }) {
    await this.#saveTyping();
    this.file = this.app.vault.getFileByPath(file);
    await this.#read();
    this.editor.setCursor(0);
  }

  setEphemeralState({ subpath, line, cursor, focus }) {
    const target = subpath ? resolveSubpath(readMetadata(this.getViewData()), subpath)?.start.line : line;
    if (target !== undefined) this.editor.setCursor(target);
    if (cursor) this.editor.setSelection(cursor.from, cursor.to);
    if (focus) this.editor.focus();
    this.editor.scrollIntoView({ from: this.editor.getCursor() });
  }

  async onOpen() {
    const { vault, workspace } = this.app;
    this.registerEvent(vault.on('modify', (file) => file === this.file && this.#read()));
    this.registerEvent(vault.on('delete', (file) => file === this.file && this.leaf.detach()));
    this.registerDomEvent(this.#area, 'input', () => {
      this.#unsaved = true;
      this.requestSave();
      workspace.trigger('editor-change', this.editor, this);
    });
    this.registerDomEvent(this.#area, 'contextmenu', (event) => {
      event.preventDefault();
      const menu = new Menu().addItem((item) =>
        item.setTitle('Select all').onClick(() => this.#area.select()),
      );
      workspace.trigger('editor-menu', menu, this.editor, this);
      menu.showAtMouseEvent(event);
    });
  }

  onClose() {
    return this.#saveTyping();
  }

  async #saveTyping() {
    if (this.#unsaved) await this.save();
  }

  /** The typings do not promise to spare a note that nobody typed in, and an editor's lines end in LF. */
  async save() {
    if (!this.file?.parent) return;
    this.#unsaved = false;
    await this.app.vault.modify(this.file, this.getViewData());
  }

  async #read() {
    const text = this.file && (await readText(this.file.path).catch(() => null));
    if (text === null || this.#unsaved) return;
    const { selectionStart, selectionEnd } = this.#area;
    this.#area.value = text;
    this.#area.setSelectionRange(selectionStart, selectionEnd);
    // The typings promise this event for a change by a program too.
    this.app.workspace.trigger('editor-change', this.editor, this);
  }
}
