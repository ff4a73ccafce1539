import { loadIncidents, unreadFleetLessons } from '../../fleet/incidents.ts';
import { sourceWords } from '../../lessons/catalog/provenance.ts';
import type { ReviewCheck } from './item.ts';

export const incidents: ReviewCheck = async ({ vault, catalog }) => {
  if (unreadFleetLessons(vault.settings, catalog)) return [];
  const { file, items } = await loadIncidents(vault);
  const taught = new Set(items.length > 0 ? catalog.lessons.flatMap(sourceWords) : []);
  return items
    .filter(({ id }) => !taught.has(id.toLowerCase()))
    .map((incident) => ({
      kind: 'incident',
      lessons: [],
      incident,
      place: { file, line: incident.line },
      reason: `${incident.id} (${incident.severity}) has no lesson: ${incident.what}`,
      state: `${incident.what}\n${incident.permanent_rule}`,
    }));
};
