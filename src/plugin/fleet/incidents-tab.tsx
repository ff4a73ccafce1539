import type { VNode } from 'preact';
import { INCIDENT_STATUSES, isPressing, SEVERITIES, type Incident } from '../../core/fleet/incidents.ts';
import { Badge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { filterOptions, Select } from '../components/filter-controls.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { textOf } from '../components/stored-state.ts';
import { usePlugin } from '../context.ts';
import { LogText } from '../logs/log-text.tsx';
import type { TabProps } from '../logs/panel.ts';
import { plainLine, shortDay } from '../wording.ts';
import { FleetList } from './fleet-list.tsx';
import { openIncidentForm } from './incident-form.tsx';

export function IncidentsTab({ state, changeState, fleet }: TabProps): VNode | null {
  const context = usePlugin();
  if (!fleet) return null;
  const { file, items, problems } = fleet.incidents;
  const log = { label: 'Log an incident', run: () => openIncidentForm(context) };
  const filters = [
    ['status', 'Status', INCIDENT_STATUSES],
    ['severity', 'Severity', SEVERITIES],
  ] as const;
  const card = (incident: Incident): VNode => (
    <>
      <div class="ml-card-marks">
        <SourceLink at={{ file, line: incident.line }} rowFocus>
          {plainLine(incident.id)}
        </SourceLink>
        <Badge tone={isPressing(incident) ? 'warning' : 'neutral'}>
          {incident.severity}, {incident.status}
        </Badge>
        {plainLine(shortDay(incident.date))}
      </div>
      <LogText text={incident.what} sourcePath={file} notSecret={incident.not_a_secret} />
      {incident.permanent_rule && <span class="ml-count">Rule: {plainLine(incident.permanent_rule)}</span>}
      <Button onClick={() => openIncidentForm(context, incident)}>Update</Button>
    </>
  );
  return (
    <FleetList
      label="Incidents"
      items={items.filter((incident) =>
        filters.every(([key]) => !state[key] || state[key] === incident[key]),
      )}
      problems={problems}
      card={card}
      empty={
        items.length > 0 ? (
          <EmptyState
            icon="search"
            title="No incident matches"
            hint="The filters hide them all."
            actions={[{ label: 'Clear filters', run: () => changeState({ status: '', severity: '' }) }]}
          />
        ) : (
          <EmptyState
            icon="siren"
            title="No incidents"
            hint="Log one when a mistake had an impact."
            actions={[log]}
          />
        )
      }
    >
      {filters.map(([key, name, values]) => (
        <Select
          key={key}
          label={name}
          value={textOf(state[key])}
          options={filterOptions(name, values, '')}
          onChoose={(value) => changeState({ [key]: value })}
        />
      ))}
      <IconButton icon="plus" label={log.label} onClick={log.run} />
    </FleetList>
  );
}
