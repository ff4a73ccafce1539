import { FuzzySuggestModal, type App, type FuzzyMatch } from 'obsidian';

interface PickerOptions<Item> {
  items: Item[];
  placeholder: string;
  /** What is searched, and shown unless there is a `render`. */
  textOf: (item: Item) => string;
  render?: (item: Item, el: HTMLElement) => void;
  /** What Enter does, where the placeholder does not say. */
  purpose?: string;
  onPick: (item: Item) => void;
}

/** Obsidian's fuzzy chooser over any list. */
export function pick<Item>(
  app: App,
  { items, placeholder, textOf, render, purpose = 'Choose', onPick }: PickerOptions<Item>,
): void {
  class Picker extends FuzzySuggestModal<Item> {
    getItems = (): Item[] => items;
    getItemText = textOf;
    onChooseItem = onPick;

    override renderSuggestion(match: FuzzyMatch<Item>, el: HTMLElement): void {
      if (render) render(match.item, el);
      else super.renderSuggestion(match, el);
    }
  }
  const picker = new Picker(app);
  picker.setPlaceholder(placeholder);
  picker.setInstructions([
    { command: '↑↓', purpose: 'Navigate' },
    { command: '↵', purpose },
    { command: 'esc', purpose: 'Dismiss' },
  ]);
  picker.open();
}
