import type { Menu, Plugin } from 'obsidian';
import { runOrNotify } from './notices.ts';

/** How a command or a menu item looks. */
interface Labelled {
  title: string;
  icon: string;
}

type Run = () => void | Promise<void>;

/** A failure of `run` is shown as a notice. */
export function addCommand(plugin: Plugin, id: string, name: string, icon: string, run: Run): void {
  plugin.addCommand({ id, name, icon, callback: () => runOrNotify(run) });
}

export function addMenuItem(menu: Menu, { title, icon }: Labelled, run: Run): void {
  menu.addItem((item) =>
    item
      .setTitle(title)
      .setIcon(icon)
      .onClick(() => runOrNotify(run)),
  );
}
