import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { OWNER, PRIORITIES, sendMessage } from '../../core/fleet/inbox.ts';
import type { PluginContext } from '../context.ts';
import { SelectField } from '../forms/field.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { TextField } from '../forms/text-field.tsx';
import { useForm } from '../forms/use-form.ts';

export function openMessageForm(context: PluginContext, to = 'all'): void {
  openModal(context.app, `Message from ${OWNER}`, <MessageForm context={context} to={to} />);
}

function MessageForm({ context, to }: { context: PluginContext; to: string }): VNode {
  const form = useForm({ name: `message:${to}`, initial: { to, pri: 'med' } });
  const { value } = form;
  const send = async (): Promise<void> => {
    await sendMessage(context.vault, {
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
        <TextField form={form} name="to" label="To" hint='A role, or "all".' />
        <SelectField
          form={form}
          name="pri"
          label="Priority"
          options={PRIORITIES.map((each) => [each, each])}
        />
      </div>
      <TextField form={form} name="msg" label="Message" multiline />
      <TextField form={form} name="need" label="Need" hint="What the reader is to do." optional />
    </Form>
  );
}
