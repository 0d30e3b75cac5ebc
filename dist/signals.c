#include "dist/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static const int stop_signals[] = {SIGTERM, SIGINT, SIGUSR1};
enum { STOP_SIGNALS = sizeof stop_signals / sizeof *stop_signals };

static atomic_int caught;

static void note(int number) {
    caught = number;
}

static void change_mask(int how) {
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < STOP_SIGNALS; i++) sigaddset(&set, stop_signals[i]);
    pthread_sigmask(how, &set, NULL);
}

static void handle_with(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (int i = 0; i < STOP_SIGNALS; i++) sigaction(stop_signals[i], &action, NULL);
    change_mask(SIG_UNBLOCK);
}

void dist_signals_hold(void) {
    change_mask(SIG_BLOCK);
}

void dist_signals_catch(void) {
    handle_with(note);
}

void dist_signals_release(void) {
    handle_with(SIG_DFL);
}

int dist_signal_caught(void) {
    return caught;
}

const char *dist_signal_name(int number) {
    return number == SIGTERM ? "SIGTERM" : number == SIGINT ? "SIGINT" : "SIGUSR1";
}
