import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { Refusal } from '../../core/refusal.ts';
import { loadTutorial } from '../../core/tutorials/load.ts';
import { scaffoldTutorial } from '../../core/tutorials/scaffold.ts';
import { DIFFICULTIES } from '../../core/tutorials/tutorial.ts';
import { defineVerb } from '../arguments/verb.mts';
import { renderJson } from '../terminal/text.mts';
import { tutorialPage } from '../terminal/tutorial-page.mts';

const newVerb = defineVerb({
  name: 'tutorial new',
  flags: {
    title: { value: 'TEXT', help: "The title, which also names the file. By default the lesson's" },
    from: { value: 'ID', help: 'Fill it in from this lesson' },
    folder: { value: 'DIR', help: "Where it goes. By default the lesson's workflow, or the vault root" },
    language: { value: 'TEXT', help: 'en unless given' },
    difficulty: { value: 'LEVEL', choices: DIFFICULTIES, help: 'beginner unless given' },
  },
  summary: 'Start a portable tutorial, blank or from a lesson',
  example: 'tutorial new --title "Checking links" --folder Tutorials',
  async run({ vault, flags }) {
    const from = flags.from === undefined ? null : findLesson(await loadCatalog(vault), flags.from);
    const title = flags.title ?? from?.title;
    if (title === undefined) throw new Refusal('Give --title, or --from a lesson.');
    const file = await scaffoldTutorial(vault, {
      ...flags,
      from,
      title,
      folder: flags.folder ?? from?.workflow ?? '',
    });
    return { json: { file }, text: [`Wrote ${file}`] };
  },
});

const exportVerb = defineVerb({
  name: 'tutorial export',
  positionals: ['FILE'],
  flags: { format: { value: 'FORMAT', choices: ['html', 'json'], help: 'html unless given' } },
  summary: 'Print a tutorial as one self-contained HTML page, or as JSON',
  example: 'tutorial export Tutorials/checking-links.lesson.md --format html',
  async run({ vault, args: [file = ''], flags }) {
    const json = await loadTutorial(vault, file);
    return { json, text: [flags.format === 'json' ? renderJson(json) : tutorialPage(json)] };
  },
});

export const tutorialVerbs = [newVerb, exportVerb];
