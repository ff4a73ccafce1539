import type { VNode } from 'preact';
import { guardFaults, guardRecords } from '../../../core/guards/guard.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { redact } from '../../../core/text/secrets.ts';
import { Badge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { useAsync } from '../../components/use-async.ts';
import type { PluginContext } from '../../context.ts';

interface GuardStatusProps {
  context: PluginContext;
  lesson: Lesson;
  /** Says why a guard is broken, in place of the badge. */
  explain?: boolean;
}

/** Nothing for a lesson without a guard, or for one that is not active and so guards nothing. */
export function GuardStatus(props: GuardStatusProps): VNode | false {
  const { lesson } = props;
  return lesson.status === 'active' && guardRecords(lesson).length > 0 && <GuardTestResult {...props} />;
}

function GuardTestResult({ context, lesson, explain }: GuardStatusProps): VNode | null {
  const faults = useAsync(() => guardFaults(context.vault, lesson), [lesson]);
  if (faults === null) return null;
  const fault = [faults].flat().find(Boolean);
  if (explain) return fault ? <Banner tone="warning">Its guard is off. {redact(fault)}</Banner> : null;
  return (
    <Badge tone={fault ? 'warning' : 'accent'} icon={fault ? 'shield-off' : 'shield-check'}>
      {fault ? 'Guard broken' : 'Guard live'}
    </Badge>
  );
}
