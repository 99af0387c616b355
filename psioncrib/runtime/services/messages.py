"""Semaphores, messages and watching other processes. Nothing but the program signals or sends."""

from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.processes import require_own
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.kernel import Mailbox

_SEMAPHORE_HANDLES = range(4468, 4468 + 36 * 8, 8)
_TYPE, _DATA = 4, 8  # These are offsets in a message. The sender's id follows the type.
_OFFER_TEXT, _FIND_OFFERED_TEXT = 3, 4  # These are types of message to the window server.


def _semaphores(process: ProcessState, handle: int) -> dict[int, int]:
    """Return the table of semaphores, which must have this one."""
    if handle not in process.kernel.semaphores:
        raise PanicError(f"${handle:04X} is not the handle of a semaphore")
    return process.kernel.semaphores


@service(0x0082)
def create_semaphore(process: ProcessState, r: Registers) -> None:
    semaphores = process.kernel.semaphores
    if signed(r.bx) < 0:
        raise PanicError("a semaphore cannot start below zero")
    unused = [handle for handle in _SEMAPHORE_HANDLES if handle not in semaphores]
    if not unused:
        raise OplError(Err.NO_SEMAPHORES)
    r.ax = unused[0]
    semaphores[r.ax] = r.bx


@service(0x0182)
def delete_semaphore(process: ProcessState, r: Registers) -> None:
    del _semaphores(process, r.bx)[r.bx]


@service(0x0282)
def wait_on_semaphore(process: ProcessState, r: Registers) -> None:
    semaphores = _semaphores(process, r.bx)
    process.clock.wait(lambda: semaphores[r.bx])
    semaphores[r.bx] -= 1


@service(0x0382, 0x0482, 0x0582)
def signal_semaphore(process: ProcessState, r: Registers) -> None:
    _semaphores(process, r.bx)[r.bx] += r.cx if r.ax >> 8 == 0x04 else 1


@service(0x0083)
def accept_messages(process: ProcessState, r: Registers) -> None:
    data_size, slots = divmod(r.bx, 0x100)
    slot_size = _DATA + data_size
    first = process.heap.allocate(slots * slot_size)
    if not first:
        raise OplError(Err.NO_MEMORY)
    process.kernel.mailbox = Mailbox(data_size)
    process.kernel.mailbox.free.extend(range(first, first + slots * slot_size, slot_size))
    r.ax = 0


def _deliver(process: ProcessState) -> None:
    """Finish a pending request to receive, if a message is waiting."""
    mailbox = process.kernel.mailbox
    if mailbox.receiver and mailbox.waiting:
        pointer, finish = mailbox.receiver
        mailbox.receiver = None
        process.memory.set_words(pointer, mailbox.waiting.popleft())
        finish(0)


@service(0x0183)
def start_receiving(process: ProcessState, r: Registers) -> None:
    process.kernel.mailbox.receiver = r.bx, process.channels.finisher(r.di)
    _deliver(process)


@service(0x0283)
def receive_message(process: ProcessState, r: Registers) -> None:
    mailbox = process.kernel.mailbox
    if not mailbox.waiting:
        process.note("there are no other processes to talk to")
    process.clock.wait(lambda: mailbox.waiting)
    process.memory.set_words(r.bx, mailbox.waiting.popleft())


@service(0x0383)
def cancel_receiving(process: ProcessState, r: Registers) -> None:
    mailbox = process.kernel.mailbox
    if mailbox.receiver:
        _, finish = mailbox.receiver
        mailbox.receiver = None
        finish(Err.CANCELLED)


@service(0x0483, 0x0583, 0x0683)
def send_message(process: ProcessState, r: Registers) -> None:
    """Send a message. $0583 puts the reply in a status word, and $0683 waits for it."""
    if r.bx == process.kernel.id_of(b"SYS$WSRV") and r.cx in (_OFFER_TEXT, _FIND_OFFERED_TEXT):
        _answer_about_bring(process, r)
        return
    require_own(process, r.bx, Err.NO_RECEIVER)
    mailbox, memory, function = process.kernel.mailbox, process.memory, r.ax >> 8
    if not mailbox.free:
        raise OplError(Err.NO_RECEIVER)
    slot = mailbox.free.popleft()
    memory.set_words(slot + _TYPE, r.cx, r.bx)
    memory.write(slot + _DATA, memory.read(r.si, mailbox.data_size))
    mailbox.waiting.append(slot)
    if function == 0x05:
        mailbox.replies[slot] = process.channels.finisher(r.di)
    _deliver(process)
    if function == 0x06:
        process.note("the program is waiting for a reply from itself")
        process.clock.wait(lambda: False)
    r.ax = 0


def _answer_about_bring(process: ProcessState, r: Registers) -> None:
    """Reply that no other program has text selected. Bring is Psion's command for pasting that."""
    if r.cx == _FIND_OFFERED_TEXT:
        formats_at = process.memory.word(r.si)
        process.memory.set_number("long", formats_at, 0)
    if r.ax >> 8 == 0x05:
        process.channels.finisher(r.di)(0)
    r.ax = 0


@service(0x0783)
def reply_to_message(process: ProcessState, r: Registers) -> None:
    mailbox = process.kernel.mailbox
    if r.bx not in mailbox.free:
        mailbox.free.append(r.bx)
    if finish := mailbox.replies.pop(r.bx, None):
        finish(r.cx)


@service(0x0883)
def watch_process(process: ProcessState, r: Registers) -> None:
    process.kernel.process(r.bx)
    process.kernel.watched.add(r.bx)
    r.ax = 0


@service(0x0983, 0x0A83)
def stop_watching(process: ProcessState, r: Registers) -> None:
    if r.bx not in process.kernel.watched:
        raise OplError(Err.NO_FILE)
    process.kernel.watched.remove(r.bx)
    r.ax = 0


@service(0x1A86)
def signal_at_end_of_process(process: ProcessState, r: Registers) -> None:
    process.kernel.process(r.bx)
    process.kernel.end_requests[r.bx] = process.channels.finisher(r.di)
    r.ax = 0


@service(0x1B86)
def cancel_signal_at_end(process: ProcessState, r: Registers) -> None:
    if r.bx not in process.kernel.end_requests:
        raise OplError(Err.NO_FILE)
    process.kernel.end_requests.pop(r.bx)(Err.CANCELLED)
    r.ax = 0
