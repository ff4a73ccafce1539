import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { OWNER, sendMessage } from '../../core/fleet/inbox.ts';
import { PRIORITIES } from '../../core/fleet/inbox-text.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { SelectField } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';

export function openMessageForm(context: PluginContext, to: string): void {
  openModal(context, `Message from ${OWNER}`, <MessageForm to={to} />);
}

function MessageForm({ to }: { to: string }): VNode {
  const { vault } = usePlugin();
  const form = useForm({ name: `message:${to}`, initial: { to, pri: 'med' } });
  const { value } = form;
  const send = async (): Promise<void> => {
    await sendMessage(vault, {
      from: OWNER,
      to: value('to'),
      pri: value('pri'),
      msg: value('msg'),
      need: value('need'),
    });
    new Notice('Sent.');
  };
  return (
    <Form form={form} submitLabel="Send" onSubmit={() => form.send(send)} focus="msg">
      <div class="ml-form-row">
        <TextField name="to" label="To" hint='A role, or "all".' />
        <SelectField name="pri" label="Priority" options={PRIORITIES.map((each) => [each, each])} />
      </div>
      <TextField name="msg" label="Message" multiline />
      <TextField name="need" label="Need" hint="What the reader is to do." optional />
    </Form>
  );
}
