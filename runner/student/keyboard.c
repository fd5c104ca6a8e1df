#include "student/keyboard.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

static const int leaving_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2,
                                      SIGXCPU, SIGXFSZ, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTSTP};

static struct termios usual, single_keys;
static volatile sig_atomic_t taken, resumed;

static void on_signal(int number);

static void catch_signal(int number)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_NODEFER | SA_RESTART};
    sigaction(number, &action, nullptr);
}

/* Lets the signal do what it would have done. Only after Ctrl-Z does this go on. */
static void on_signal(int number)
{
    int saved_errno = errno;
    if (taken)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    raise(number);
    catch_signal(number);
    if (taken)
        tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
    resumed = true;
    errno = saved_errno;
}

bool keyboard_take()
{
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return false;
    single_keys = usual;
    single_keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    single_keys.c_cc[VMIN] = 1;
    single_keys.c_cc[VTIME] = 0;
    taken = true;
    for (unsigned i = 0; i < G_N_ELEMENTS(leaving_signals); i++)
        catch_signal(leaving_signals[i]);
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
    return true;
}

void keyboard_release()
{
    if (taken)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
    taken = false;
}

bool keyboard_resumed()
{
    bool was = resumed;
    resumed = false;
    return was;
}
