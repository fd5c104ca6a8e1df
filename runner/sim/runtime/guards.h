/* guards.h: host pages that the device shares, and their protection while pending work uses them.
 *
 * An access to a guarded page faults. The handler tells the device, opens the page for that one instruction,
 * and closes it again. Except for `guards_announce`, the caller holds the connection's lock.
 */
#pragma once

#include "sim/link/protocol.h"

void guards_replace(const struct guard *wanted, unsigned count);

/* Opens every page until the next `guards_replace`. */
void guards_lift();
bool guards_are_lifted();

bool guards_forbid(uint64_t address, uint64_t size, bool is_write);
unsigned guards_generation(); /* changes whenever a protection does */
void guards_open(uint64_t address, uint64_t size);

/* For an access that cannot fault, such as a system call's: tells the device and opens the pages. When it
 * returns true, call `guards_conclude` after the access. */
bool guards_announce(const void *bytes, size_t size, bool is_write);
void guards_conclude();

/* Moves the pages that hold these bytes into the shared file, keeping their address and contents. */
bool share_pages(uint64_t address, uint64_t size);

/* Makes freed or unused pages fault, whatever their protection becomes. */
void bury_pages(uint64_t address, uint64_t size);
