import type { Component } from 'obsidian';
import type { VNode } from 'preact';
import { rulesFrom, sourcesOf } from '../../../core/lessons/catalog/provenance.ts';
import { isHistoryKey } from '../../../core/lessons/fields.ts';
import type { Field, Lesson } from '../../../core/lessons/lesson.ts';
import { redact } from '../../../core/text/secrets.ts';
import { Badge } from '../../components/badge.tsx';
import { Fact } from '../../components/fact.tsx';
import { Icon } from '../../components/icon.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { SourceLink } from '../../components/source-link.tsx';
import type { PluginContext } from '../../context.ts';
import { plainLine } from '../../wording.ts';
import { GuardStatus } from './guard-status.tsx';

interface LessonDetailsProps {
  context: PluginContext;
  owner: Component;
  lesson: Lesson;
}

/** Everything that an entry says, then what has happened to it and where it is written. */
export function LessonDetails({ context, owner, lesson }: LessonDetailsProps): VNode {
  const catalog = context.lessons.catalog();
  const fields = lesson.fields.filter((field) => field.value.trim() !== '' && field.key !== 'id');
  const markdown = (text: string): VNode => (
    <Markdown app={context.app} owner={owner} text={text} sourcePath={lesson.file} />
  );
  const entry = (field: Field, index: number): VNode => (
    <Fact key={index} label={plainLine(field.label)}>
      {markdown(field.value)}
    </Fact>
  );
  const related = (label: string, lessons: Lesson[]): VNode | false =>
    lessons.length > 0 && (
      <Fact label={label}>
        {lessons.map((other) => (
          <div key={other.id}>
            <SourceLink app={context.app} at={other}>
              {plainLine(other.title)}
            </SourceLink>{' '}
            {other.status === 'retired' && <Badge icon="archive">Retired</Badge>}
          </div>
        ))}
      </Fact>
    );
  const story = fields.filter((field) => !isHistoryKey(field.key));
  // A one-line lesson has only a title. Show it again here if the card's heading cut it short or dropped its links.
  const text = lesson.text ?? (plainLine(lesson.title) === lesson.title ? null : lesson.title);

  return (
    <div class="ml-card-details">
      {lesson.warnings.map((warning) => (
        <p key={warning} class="ml-warning">
          <Icon name="triangle-alert" />
          {redact(warning)}
        </p>
      ))}
      <GuardStatus context={context} lesson={lesson} explain />
      {text && markdown(text)}
      {story.length > 0 && <dl class="ml-details">{story.map(entry)}</dl>}
      <dl class="ml-details ml-card-history">
        {fields.filter((field) => isHistoryKey(field.key)).map(entry)}
        {related('Source lessons', sourcesOf(catalog, lesson))}
        {related('Rules from this lesson', rulesFrom(catalog, lesson))}
        <Fact label="Written in">
          <SourceLink app={context.app} at={lesson} />
        </Fact>
        <Fact label="ID">{lesson.id}</Fact>
      </dl>
    </div>
  );
}
