import { Component, Modal, type App, type Scope } from 'obsidian';
import { createContext, render, type ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';

export interface ModalHandle {
  app: App;
  scope: Scope;
  /** Owns whatever Obsidian renders inside the modal, and unloads with it. */
  owner: Component;
  close: () => void;
}

const ModalContext = createContext<ModalHandle | null>(null);

export function openModal(app: App, title: string, content: ComponentChildren): void {
  const modal = new Modal(app).setTitle(title);
  const owner = new Component();
  const handle = { app, scope: modal.scope, owner, close: () => modal.close() };
  modal.modalEl.addClass('ml-modal');
  modal.setCloseCallback(() => {
    render(null, modal.contentEl);
    owner.unload();
  });
  owner.load();
  // Opening moves the focus, so open first and let the content then focus its own field.
  modal.open();
  render(<ModalContext.Provider value={handle}>{content}</ModalContext.Provider>, modal.contentEl);
}

export function useModal(): ModalHandle {
  const handle = useContext(ModalContext);
  if (handle === null) throw new Error('This component must be shown with openModal.');
  return handle;
}
