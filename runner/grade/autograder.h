/* autograder.h: packs this culab and one lab, with the scripts in gradescope/, as a Gradescope autograder. */
#pragma once

#include "course/lab.h"

bool autograder_write(const struct lab *lab, bool confined, const char *path, GError **error);
