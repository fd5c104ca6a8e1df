#include "student/watch.h"

#include "base/paths.h"
#include "report/shorten.h"
#include "student/coach.h"
#include "student/keyboard.h"
#include "student/progress.h"
#include "student/rerun.h"

#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Looking at the file works on network and shared folders too, where inotify hears nothing, and whichever
 * way an editor saves. */
enum { LOOK_EVERY_MS = 25 };

enum { PROMPT_ROWS = 4 }; /* with the gap above it and the cursor below */
enum { KEY_END_OF_FILE = 4, KEY_ESCAPE = 27 };

struct watch {
    struct workspace *workspace;
    const struct course *course;
    struct watch_options options;
    GPtrArray *labs;
    const struct lab *lab;
    char *source;
    struct stat seen; /* the source, when the run began */
    struct screen screen;
    unsigned rows; /* above the prompt; 0 for any number */
    bool in_full;
    struct rerun run;
    char shown_key;
    char waiting_key; /* pressed during the run, to show something after it */
    bool on_terminal, keys_ended, quit;
};

static void add_key(struct canvas *canvas, const char *key, const char *meaning)
{
    canvas_add(canvas, STYLE_ACCENT, "[%s]", key);
    canvas_add(canvas, STYLE_PLAIN, " %s  ", meaning);
}

static bool has_passed(const struct watch *watch)
{
    return workspace_state(watch->workspace, watch->lab) == LAB_PASSED;
}

static bool offers_solution(const struct watch *watch)
{
    return has_passed(watch) && coach_may_reveal(watch->lab);
}

static void add_prompt(struct canvas *canvas, const struct watch *watch)
{
    const char *path = path_from_here(watch->source);
    bool finished = !workspace_next(watch->workspace, watch->labs, nullptr);
    canvas_gap(canvas);
    progress_add_bar(canvas, watch->workspace, watch->labs);
    canvas_add(canvas, STYLE_FAINT, " · ");
    if (finished)
        canvas_wrap(canvas, STYLE_GOOD, "you have finished the course");
    else if (has_passed(watch))
        canvas_wrap(canvas, STYLE_GOOD, "%s is solved", watch->lab->name);
    else
        canvas_wrap(canvas, STYLE_STRONG, "edit and save %s", path);
    add_key(canvas, "n", has_passed(watch) ? "next" : "skip");
    if (!has_passed(watch))
        add_key(canvas, "h", "hint");
    if (offers_solution(watch))
        add_key(canvas, "s", "our repair");
    add_key(canvas, "p", "previous");
    add_key(canvas, "l", "list");
    add_key(canvas, "r", "rerun");
    add_key(canvas, "m", watch->in_full ? "less" : "more");
    add_key(canvas, "q", "quit");
    canvas_end_line(canvas);
}

static void clear_screen()
{
    fputs(isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") ? "\033[H\033[2J" : "\n", stdout);
}

static unsigned rows_above_prompt(const struct watch *watch)
{
    unsigned rows = watch->in_full ? 0 : rows_of_stdout();
    return rows ? MAX(rows, 2 * PROMPT_ROWS) - PROMPT_ROWS : 0;
}

static bool start_run(struct watch *watch, GError **error)
{
    g_free(watch->source);
    watch->source = workspace_source(watch->workspace, watch->lab, error);
    if (!watch->source)
        return false;
    stat(watch->source, &watch->seen);
    watch->screen = screen_of_stdout();
    watch->rows = rows_above_prompt(watch);
    struct canvas canvas = canvas_new(watch->screen);
    canvas_wrap(&canvas, STYLE_FAINT, "checking %s …", watch->lab->name);
    canvas_print(&canvas);

    g_autofree char *jobs = g_strdup_printf("--jobs=%u", watch->options.jobs);
    g_autofree char *rows = g_strdup_printf("--rows=%u", watch->rows);
    const char *words[] = {watch->lab->name,
                           jobs,
                           rows,
                           "--backend",
                           backend_name(watch->options.backend),
                           watch->course->built_in ? nullptr : "--course",
                           watch->course->folder,
                           nullptr};
    return rerun_start(&watch->run, words, watch->screen, error);
}

/* A file that is missing is being saved. */
static bool is_stale(const struct watch *watch)
{
    struct stat now;
    const struct stat *seen = &watch->seen;
    if (stat(watch->source, &now) != 0)
        return false;
    return now.st_ino != seen->st_ino || now.st_size != seen->st_size ||
           now.st_ctim.tv_sec != seen->st_ctim.tv_sec || now.st_ctim.tv_nsec != seen->st_ctim.tv_nsec ||
           screen_of_stdout().columns != watch->screen.columns || rows_above_prompt(watch) != watch->rows ||
           keyboard_resumed();
}

/* Working labs come first in a course. */
static const struct lab *neighbour(const struct watch *watch, int step)
{
    unsigned count = 0, index = 0;
    while (count < watch->labs->len && ((struct lab *)watch->labs->pdata[count])->settings)
        count++;
    g_ptr_array_find(watch->labs, watch->lab, &index);
    return watch->labs->pdata[(index + count + step) % MAX(count, 1)];
}

/* The last run's report, with the hints after `h`; or what `l` or `s` shows. */
static void draw(struct watch *watch, char key)
{
    struct canvas canvas = canvas_new(watch->screen);
    g_autoptr(GError) problem = nullptr;
    watch->shown_key = key;
    clear_screen();
    if (key == 'l')
        progress_add_chapters(&canvas, watch->workspace, watch->course, watch->labs);
    else if (key == 's' && offers_solution(watch))
        coach_add_solution(&canvas, watch->lab, &problem);
    else
        printf("%s\n", watch->run.output->str);
    if (key == 'h')
        coach_add_hints(&canvas, watch->workspace, watch->lab, 0, &problem);
    if (problem)
        canvas_wrap(&canvas, STYLE_BAD, "%s", problem->message);
    canvas_shorten(&canvas, watch->rows);
    add_prompt(&canvas, watch);
    canvas_print(&canvas);
}

static bool finish_run(struct watch *watch, GError **error)
{
    if (!workspace_reload(watch->workspace, error))
        return false;
    draw(watch, watch->waiting_key);
    watch->waiting_key = '\0';
    return true;
}

static bool obey(struct watch *watch, char key, GError **error)
{
    const struct lab *next;
    switch (key) {
    case 'n':
        next = workspace_next(watch->workspace, watch->labs, watch->lab);
        watch->lab = next && next != watch->lab ? next : neighbour(watch, 1);
        return start_run(watch, error);
    case 'p':
        watch->lab = neighbour(watch, -1);
        return start_run(watch, error);
    case 'm':
        watch->in_full = !watch->in_full;
        watch->waiting_key =
            watch->shown_key == 'h' ? '\0' : watch->shown_key; /* that would be one more hint */
        return start_run(watch, error);
    case 'r':
        return start_run(watch, error);
    case 'q':
    case KEY_END_OF_FILE:
        watch->quit = true;
        return true;
    case 'h':
    case 'l':
    case 's':
        if (watch->run.pid)
            watch->waiting_key = key;
        else
            draw(watch, key);
        return true;
    default:
        return true;
    }
}

/* The letters in what an arrow or function key sends are no commands, but the next key's are. */
static void skip_escape_sequence()
{
    char byte;
    for (bool first = true; poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0; first = false)
        if (read(STDIN_FILENO, &byte, 1) <= 0 || (byte >= '@' && byte != '[' && !(first && byte == 'O')))
            return;
}

static bool read_key(struct watch *watch, GError **error)
{
    char key;
    if (read(STDIN_FILENO, &key, 1) <= 0) {
        watch->keys_ended = true;
        watch->quit = watch->on_terminal;
        return true;
    }
    if (key == KEY_ESCAPE)
        skip_escape_sequence();
    return obey(watch, g_ascii_tolower(key), error);
}

static bool step(struct watch *watch, GError **error)
{
    /* Keys from a pipe wait for the run that a person would have looked at. */
    bool listening = !watch->keys_ended && (!watch->run.pid || watch->on_terminal);
    struct pollfd ready[] = {{watch->run.descriptor, POLLIN, 0}, {listening ? STDIN_FILENO : -1, POLLIN, 0}};
    poll(ready, G_N_ELEMENTS(ready), LOOK_EVERY_MS);
    if (is_stale(watch))
        return start_run(watch, error);
    if (ready[0].revents)
        return !rerun_read(&watch->run) || finish_run(watch, error);
    return !ready[1].revents || read_key(watch, error);
}

static const struct lab *first_lab(const struct watch *watch, GError **error)
{
    for (unsigned i = 0; watch->options.lab && i < watch->labs->len; i++) {
        const struct lab *lab = watch->labs->pdata[i];
        if (lab->settings && g_str_equal(lab->name, watch->options.lab))
            return lab;
    }
    const struct lab *current =
        watch->options.lab ? nullptr : workspace_current(watch->workspace, watch->labs);
    if (!current) {
        fail(error, STATUS_USAGE, "the course in %s has no such lab to watch", watch->course->folder);
        return nullptr;
    }
    const struct lab *next = workspace_next(watch->workspace, watch->labs, current);
    return next && workspace_state(watch->workspace, current) == LAB_PASSED ? next : current;
}

bool watch_course(struct workspace *workspace, const struct course *course, struct watch_options options,
                  GError **error)
{
    g_autoptr(GPtrArray) labs = course_labs(course);
    g_autoptr(GString) output = g_string_new(nullptr);
    struct watch watch = {workspace, course, options, labs, .run = {.descriptor = -1, .output = output}};
    watch.lab = first_lab(&watch, error);
    if (!watch.lab)
        return false;
    watch.on_terminal = keyboard_take();
    bool working = start_run(&watch, error);
    while (working && !watch.quit)
        working = step(&watch, error);
    rerun_stop(&watch.run);
    keyboard_release();
    g_free(watch.source);
    return working;
}
