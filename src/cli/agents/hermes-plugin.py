"""Mistake Ledger for Hermes, written by `mistake-ledger connect hermes --user`.

Hermes takes no text from a shell hook at a tool call. So after each call, this plugin asks the prompt hook what is
due, and adds the answer to the result. It runs only hooks of Mistake Ledger that the user has approved. If it fails,
Hermes keeps the result as it was, and the text comes with the next prompt.
"""

import json
import re
from typing import Any, Optional

from agent import shell_hooks
from hermes_cli.config import load_config

OUR_COMMAND = re.compile(r"mistake-ledger\S* hook hermes\b")


def approved_hooks(event: str) -> list:
    return [
        hook
        for hook in shell_hooks.iter_configured_hooks(load_config())
        if hook.event == event
        and OUR_COMMAND.search(hook.command)
        and shell_hooks.allowlist_entry_for(event, hook.command)
    ]


def with_lessons(tool_name: str, args: Any, result: Any, session_id: str = "", **_: Any) -> Optional[str]:
    # A call without a session comes from a script, and no model reads its result.
    if not session_id or not isinstance(result, str):
        return None
    if not any(hook.matches_tool(tool_name) for hook in approved_hooks("pre_tool_call")):
        return None
    call = {"function": {"name": tool_name, "arguments": json.dumps(args)}}
    event = {
        "session_id": session_id,
        "is_first_turn": False,
        "conversation_history": [{"role": "assistant", "tool_calls": [call]}],
    }
    answers = [shell_hooks.run_once(hook, event)["parsed"] for hook in approved_hooks("pre_llm_call")]
    text = "\n\n".join(answer["context"] for answer in answers if answer)
    if not text:
        return None
    text = text.replace("About your last turn:\n", "")
    try:
        # Hermes reads a result as JSON to tell whether the call failed.
        return json.dumps({**json.loads(result), "mistake_ledger": text}, ensure_ascii=False)
    except (TypeError, ValueError):
        return f"{result}\n\n{text}"


def register(context: Any) -> None:
    context.register_hook("transform_tool_result", with_lessons)
