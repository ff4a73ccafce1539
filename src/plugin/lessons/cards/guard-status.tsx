import type { VNode } from 'preact';
import { guardFaults, guardRecords } from '../../../core/guards/guard.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { redact } from '../../../core/text/secrets.ts';
import { Badge } from '../../components/badge.tsx';
import { useAnswer } from '../../components/use-answer.ts';
import type { PluginContext } from '../../context.ts';
import { Message } from '../../forms/message.tsx';

interface GuardStatusProps {
  context: PluginContext;
  lesson: Lesson;
  /** Says why a guard is broken, in place of the badge. */
  explain?: boolean;
}

/** Nothing for a lesson without a guard, or for one that is not active and so guards nothing. */
export function GuardStatus(props: GuardStatusProps): VNode | false {
  const { lesson } = props;
  return lesson.status === 'active' && guardRecords(lesson).length > 0 && <Tested {...props} />;
}

function Tested({ context, lesson, explain }: GuardStatusProps): VNode | null {
  const faults = useAnswer(() => guardFaults(context.vault, lesson), [lesson]);
  if (faults === null) return null;
  const fault = [faults].flat().find(Boolean);
  if (explain) return fault ? <Message tone="warning">Its guard is off. {redact(fault)}</Message> : null;
  return (
    <Badge tone={fault ? 'warning' : 'accent'} icon={fault ? 'shield-off' : 'shield-check'}>
      {fault ? 'Guard broken' : 'Guard live'}
    </Badge>
  );
}
