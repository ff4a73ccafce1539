import type { VNode } from 'preact';
import { AGENTS } from '../../../core/agents/supported/index.ts';
import { isLessonPath } from '../../../core/lessons/catalog/lesson-files.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { skillFile } from '../../../core/lessons/promotion/rule-skill.ts';
import { promotionTargets } from '../../../core/lessons/promotion/targets.ts';
import { Refusal } from '../../../core/refusal.ts';
import type { PluginContext } from '../../context.ts';
import { SelectField } from '../../forms/field.tsx';
import { noteChoices, PathField } from '../../forms/path-field.tsx';
import { TextField } from '../../forms/text-field.tsx';
import type { FormState } from '../../forms/use-form.ts';

interface TargetOption {
  value: string;
  label: string;
  hint: string;
}

interface Target extends TargetOption {
  options: readonly TargetOption[];
  isSkill: boolean;
  /** Refuses while the skill's name or the file's path is still missing. */
  file: () => string;
}

const SKILL_FOLDERS = [...new Set(AGENTS.map(({ skillsFolder }) => skillsFolder))];
const OTHER_FILE = {
  value: 'other',
  label: 'Another file…',
  hint: 'An instruction or lesson file in any folder.',
};

export function chooseTarget(
  { lessons, vault }: PluginContext,
  form: FormState,
  sources: readonly Lesson[],
): Target {
  const options = [
    ...promotionTargets(lessons.catalog(), vault.settings, sources).map(({ file, label, description }) => ({
      value: file,
      label,
      hint: description,
    })),
    ...SKILL_FOLDERS.map((folder) => ({
      value: folder,
      label: `A new skill in ${folder}…`,
      hint: 'For a procedure of several steps.',
    })),
    OTHER_FILE,
  ];
  const chosen = options.find(({ value }) => value === form.value('target')) ?? options[0] ?? OTHER_FILE;
  const skillFolder = SKILL_FOLDERS.find((folder) => folder === chosen.value);
  const file = (): string => {
    if (!skillFolder && chosen !== OTHER_FILE) return chosen.value;
    const typed = form.value(skillFolder ? 'skill' : 'file').trim();
    if (skillFolder && typed === '') throw new Refusal('Give the skill a name.', 'skill');
    if (typed === '') throw new Refusal('Choose the file that takes the rule.', 'file');
    return skillFolder ? skillFile(skillFolder, typed) : typed;
  };
  return { ...chosen, options, isSkill: skillFolder !== undefined, file };
}

export function TargetFields(props: { context: PluginContext; form: FormState; target: Target }): VNode {
  const { context, form, target } = props;
  return (
    <>
      <SelectField
        form={form}
        name="target"
        label="Put it in"
        hint={target.hint}
        options={target.options.map(({ value, label }) => [value, label])}
      />
      {target.isSkill && (
        <TextField form={form} name="skill" label="Skill name" hint="A few words for the job." />
      )}
      {target.value === OTHER_FILE.value && (
        <PathField
          form={form}
          name="file"
          label="File"
          hint="It is made if it does not exist."
          placeholder="Choose a note"
          choices={() =>
            noteChoices(context.app).filter(({ path }) => isLessonPath(context.vault.settings, path))
          }
        />
      )}
    </>
  );
}
