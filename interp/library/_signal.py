"""The numbers of signals. Ctrl-C raises KeyboardInterrupt, and no handler can be set."""

from typing import Any, NoReturn

import _missing

SIG_DFL, SIG_IGN, NSIG = 0, 1, 65
SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL = range(1, 10)
SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM = range(10, 16)
SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU = range(17, 23)
SIGWINCH = 28
SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK = ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF = range(3)
globals().update(
    _missing.missing(
        "signal",
        "alarm getitimer pause pthread_kill pthread_sigmask raise_signal set_wakeup_fd setitimer"
        " siginterrupt sigpending sigwait strsignal valid_signals",
    )
)


def default_int_handler(signalnum: int, frame: Any, /) -> NoReturn:
    raise KeyboardInterrupt


def getsignal(signalnum: int, /) -> Any:
    if not 0 < signalnum < NSIG:
        raise ValueError("signal number out of range")
    return (
        default_int_handler if signalnum == SIGINT else SIG_IGN if signalnum == SIGPIPE else SIG_DFL
    )


def signal(signalnum: int, handler: Any, /) -> Any:
    if handler != getsignal(signalnum):
        raise NotImplementedError("Twinpath does not support signal.signal yet")
    return handler
