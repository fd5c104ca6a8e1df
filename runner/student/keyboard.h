/* keyboard.h: single keys from the terminal on standard input, if it is one.
 *
 * The terminal gets its settings back on keyboard_release, on any signal that ends the process, and
 * for as long as the process is suspended.
 */
#pragma once

bool keyboard_take(); /* false when it is no terminal */
void keyboard_release();

/* Whether the process has come back from Ctrl-Z since the last call. */
bool keyboard_resumed();
