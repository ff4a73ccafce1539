/** What a hook needs for anything but an action that the index can judge. It is a bundle's entry point. */
export { deliver } from '../../core/agents/deliver.ts';
export { withSettledIds } from '../../core/guards/check.ts';
export { readGuardSheet } from '../../core/guards/sheet.ts';
export { holdsOnlyLessons } from '../../core/lessons/catalog/only-lessons.ts';
export { readCards } from '../../core/recall/read-cards.ts';
export { joinedLessons } from '../worktree/joined-lessons.mts';
export { atTurn } from './at-turn.mts';
export { commandFor } from './command-for.mts';
export { notice, problemsNotice } from './notice.mts';
