"""Sends an application the messages that ask it to quit, or to open or create a document.

A script of keys asks for them with `quit`, `open:` and `new:`. On a handheld they come from the
System screen, the built-in launcher.
"""

from psioncrib.errors import PsioncribError
from psioncrib.host.script import Action
from psioncrib.launch.documents import document_name
from psioncrib.launch.program import Program
from psioncrib.runtime.process import Process


def send_message(action: Action, program: Program, process: Process) -> None:
    if action.verb == "quit":
        if not process.ask_to_quit():
            process.note(
                "quit was not sent: this is no application, or its TYPE or LOCK forbids it"
            )
        return
    try:
        document = document_name(program, action.argument)
    except PsioncribError as error:
        process.note(f"{action.verb}: was not sent: {error}")
        return
    if not process.ask_to_switch(document, create=action.verb == "new"):
        process.note(f"{action.verb}: was not sent: it needs TYPE 3, with no LOCK ON")
