import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Loading } from '../components/empty-state.tsx';
import { useStore } from '../components/use-store.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { openModal } from '../forms/modal.tsx';
import { PreviewPane } from './preview-pane.tsx';
import { SourceList } from './source-list.tsx';
import { useSources, type Sources } from './use-sources.ts';

/** The list, and beside it the chosen file's preview. A narrow view shows one at a time. */
export function SourcesTab({ sources }: { sources: Sources }): VNode {
  const { chosen, choose, suggested } = sources;
  const panel = useRef<HTMLDivElement>(null);
  const find = (selector: string): HTMLElement | null => panel.current?.querySelector(selector) ?? null;

  /** A button such as Apply goes when it has done its work, and would leave the focus nowhere. */
  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return undefined;
    let focused: Element | null = null;
    const follow = (): void => void (focused = element.doc.activeElement);
    const removals = new MutationObserver(() => {
      if (focused?.isConnected !== false || element.doc.activeElement !== element.doc.body) return;
      (find('.ml-preview') ?? find('[data-row-focus], .ml-empty button'))?.focus();
    });
    removals.observe(element, { childList: true, subtree: true });
    element.addEventListener('focusin', follow);
    return () => removals.disconnect();
  }, []);

  // The focus goes into a preview that is opened, and back to its row when it is closed.
  const row = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = panel.current;
    const active = element?.doc.activeElement ?? null;
    if (active !== element?.doc.body && !element?.contains(active)) return;
    if (chosen === null) return row.current?.focus();
    row.current = find('[aria-current=true] [data-row-focus]');
    find('.ml-preview')?.focus();
  }, [chosen]);

  const close = (): void => choose(null);
  return (
    <div ref={panel} class={chosen === null ? 'ml-sources' : 'ml-sources has-preview'}>
      <div class="ml-results ml-source-list">
        <SourceList sources={sources} />
      </div>
      {chosen !== null && (
        <div
          key={chosen}
          class="ml-results ml-preview"
          tabIndex={-1}
          onKeyDown={({ key }) => key === 'Escape' && close()}
        >
          <PreviewPane
            path={chosen}
            suggestion={suggested.find(({ file }) => file === chosen)}
            onClose={close}
          />
        </div>
      )}
    </div>
  );
}

/** For the settings, which a plugin cannot close and which would cover the view. */
export function openSourcesDialog(context: PluginContext): void {
  openModal(context, 'Sources', <SourcesDialog />);
}

function SourcesDialog(): VNode {
  const { lessons } = usePlugin();
  useStore(lessons);
  const sources = useSources(null);
  return (
    <div class="ml-sources-dialog">
      {lessons.isLoaded() ? <SourcesTab sources={sources} /> : <Loading label="Reading lessons" />}
    </div>
  );
}
