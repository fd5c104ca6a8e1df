/* output.h: one typed array that a variant left, beside what the lab expects. */
#pragma once

#include <culab/lab.h>
#include <glib.h>

enum element_state { ELEMENT_MATCHES, ELEMENT_DIFFERS, ELEMENT_UNWRITTEN };

struct output {
    char *name;
    enum culab_role role; /* a CULAB_INPUT is listed only if the variant changed it */
    enum culab_type type; /* an array of structs is a grid of this type, with one row for each struct */
    struct culab_shape shape;
    char *symbols; /* as in culab_argument, or null */
    GBytes *expected;
    GBytes *actual;     /* null when the variant never got to the end */
    uint8_t *states;    /* an element_state for each element; null when `actual` is */
    size_t wrong_count; /* elements that differ or are unwritten; all of them when `actual` is null */
    size_t unwritten_count;
};

void output_free(struct output *output);
size_t output_length(const struct output *output); /* in elements */

size_t element_size(enum culab_type type);
const char *element_type_name(enum culab_type type); /* as in C: "unsigned char" */
bool element_is_real(enum culab_type type);
double element_value(enum culab_type type, const void *array, size_t index);

/* Integers in full; reals with the fewest digits that tell them from their neighbours. Returns `text`. */
enum { ELEMENT_TEXT_SIZE = 32 };
char *element_text(enum culab_type type, const void *array, size_t index, char text[ELEMENT_TEXT_SIZE]);

size_t argument_element_size(const struct culab_argument *argument);
size_t argument_size(const struct culab_argument *argument);
bool argument_is_judged(const struct culab_argument *argument);
