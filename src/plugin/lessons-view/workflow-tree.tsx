import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { ancestry, folderOf } from '../../core/files/paths.ts';
import { workflowLabel, type WorkflowNode } from '../../core/lessons/catalog/workflows.ts';
import { Select } from '../components/filter-controls.tsx';
import { Icon } from '../components/icon.tsx';
import { useRegionName } from '../components/region-name.tsx';
import { toggled } from '../components/stored-state.ts';
import type { LessonsStateProps } from './state.ts';

interface TreeProps extends LessonsStateProps {
  nodes: readonly WorkflowNode[];
}

interface TreeItem {
  path: string | null;
  name: string;
  level: number;
  count: number;
  /** Undefined for a workflow with none below it. */
  expanded?: boolean;
}

const ALL = 'All lessons';
/** Hundreds of workflows are drawn over several frames. */
const ITEMS_PER_FRAME = 25;

/** "All lessons" has the key `/`, which is no workflow's path. */
function keyOf({ path }: Pick<TreeItem, 'path'>): string {
  return path ?? '/';
}

function lessonCount(nodes: readonly WorkflowNode[]): number {
  return nodes.reduce((total, node) => total + node.own, 0);
}

/** "Whole vault" stands beside the folders, not above them. A folded branch counts all that is in it. */
function visibleItems(nodes: readonly WorkflowNode[], collapsed: readonly string[]): TreeItem[] {
  const parents = new Set(nodes.map((node) => folderOf(node.path)).filter((path) => path !== ''));
  const items = nodes
    .filter(({ path }) => !ancestry(folderOf(path)).some((parent) => collapsed.includes(parent)))
    .map(({ path, name, own, total }) => {
      const expanded = parents.has(path) ? !collapsed.includes(path) : undefined;
      const count = expanded === false ? total : own;
      return {
        path,
        name: path === '' ? workflowLabel(path) : name,
        level: path.split('/').length,
        count,
        expanded,
      };
    });
  return nodes.length === 0 ? [] : [{ path: null, name: ALL, level: 1, count: lessonCount(nodes) }, ...items];
}

export function WorkflowTree({ nodes, state, changeState }: TreeProps): VNode {
  const [nameId, name] = useRegionName('Workflows');
  const items = useMemo(() => visibleItems(nodes, state.collapsed), [nodes, state.collapsed]);
  const [drawn] = useState(
    () => new Map<string | null, { look: string; isTabStop: boolean; element: VNode }>(),
  );
  const [, drawMore] = useState({});
  let itemsLeftThisFrame = ITEMS_PER_FRAME;
  useEffect(() => {
    if (itemsLeftThisFrame < 0) drawMore({});
  });
  const tabStop = items.find((item) => item.path === state.workflow) ?? items[0];
  const fold = ({ path }: TreeItem): void => changeState({ collapsed: toggled(state.collapsed, path ?? '') });
  const choose = ({ path }: TreeItem): void => {
    if (path !== state.workflow) changeState({ workflow: path, position: null });
  };

  function onKeyDown(event: KeyboardEvent, item: TreeItem, index: number, tree: HTMLElement): void {
    const parent =
      item.level > 1 ? items.findIndex((each) => each.path === folderOf(item.path ?? '')) : index;
    const moves: Record<string, number | 'fold'> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      ArrowRight: item.expanded === false ? 'fold' : index + Number(item.expanded === true),
      ArrowLeft: item.expanded ? 'fold' : parent,
      Home: 0,
      End: items.length - 1,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    if (move === 'fold') return fold(item);
    const next = items[move];
    if (!next) return;
    choose(next);
    tree.querySelector<HTMLElement>(`[data-path="${CSS.escape(keyOf(next))}"]`)?.focus();
  }

  function onEvent(event: MouseEvent | KeyboardEvent): void {
    const target = event.target as Element;
    const path = target.closest<HTMLElement>('[role=treeitem]')?.dataset.path;
    const index = items.findIndex((each) => keyOf(each) === path);
    const item = items[index];
    if (!item) return;
    if ('key' in event) onKeyDown(event, item, index, event.currentTarget as HTMLElement);
    else if (target.closest('.ml-tree-fold')) fold(item);
    else choose(item);
  }

  /**
   * Reuses an unchanged item's element, which Preact skips. Changed items wait for a later frame, except the
   * tab stop.
   */
  function draw(item: TreeItem): VNode | undefined {
    const [selected, isTabStop] = [item.path === state.workflow, item === tabStop];
    const look = [item.count, item.expanded, selected, isTabStop].join();
    const old = drawn.get(item.path);
    if (old?.look === look || (!isTabStop && !old?.isTabStop && --itemsLeftThisFrame < 0))
      return old?.element;
    const element = itemElement(item, selected, isTabStop);
    drawn.set(item.path, { look, isTabStop, element });
    return element;
  }

  return (
    <div class="ml-tree" role="tree" aria-labelledby={nameId} onClick={onEvent} onKeyDown={onEvent}>
      {name}
      {items.map(draw)}
    </div>
  );
}

function itemElement(item: TreeItem, selected: boolean, isTabStop: boolean): VNode {
  const { path, name, level, count, expanded } = item;
  return (
    <div
      key={keyOf(item)}
      ref={(element) => element?.setCssProps({ '--ml-tree-level': String(level - 1) })}
      class="ml-tree-item"
      role="treeitem"
      data-path={keyOf(item)}
      aria-level={level}
      aria-expanded={expanded}
      aria-selected={selected}
      tabIndex={isTabStop ? 0 : -1}
    >
      {expanded === undefined ? (
        <Icon name={path === null ? 'library' : path === '' ? 'vault' : 'folder'} />
      ) : (
        <span class="ml-tree-fold">
          <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
        </span>
      )}
      <span class="ml-tree-name">{name}</span> <span class="ml-count">{count.toLocaleString()}</span>
    </div>
  );
}

/** Stands in for the tree where there is no room for it. */
export function WorkflowSelect({ nodes, state, changeState }: TreeProps): VNode {
  return useMemo(
    () => (
      <Select
        label="Workflow"
        attributes={{ class: 'dropdown ml-workflow-select' }}
        value={state.workflow ?? '/'}
        options={[
          ['/', `${ALL} (${lessonCount(nodes)})`],
          ...nodes.map(({ path, own }) => [path, `${workflowLabel(path)} (${own})`] as const),
        ]}
        onChoose={(path) => changeState({ workflow: path === '/' ? null : path, position: null })}
      />
    ),
    [nodes, state.workflow],
  );
}
