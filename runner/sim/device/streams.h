/* streams.h: the program's handles for streams and events, and the requests about them. */
#pragma once

#include "sim/device/schedule.h"

struct handles *handles_new();
void handles_free(struct handles *handles);
void handles_destroy_all(struct handles *handles);

/* The stream of the request in hand. Refuses the request and returns null when there is none. */
struct stream *request_stream(struct device *device);

void handle_new_stream(struct device *device);
void handle_destroy_stream(struct device *device);
void handle_describe_stream(struct device *device);
void handle_await_stream(struct device *device);
void handle_poll_stream(struct device *device);
void handle_await_device(struct device *device);
void handle_callback(struct device *device);
void handle_run_callbacks(struct device *device);

void handle_new_event(struct device *device);
void handle_destroy_event(struct device *device);
void handle_record_event(struct device *device);
void handle_await_event(struct device *device);
void handle_poll_event(struct device *device);
void handle_follow_event(struct device *device);
void handle_elapsed_time(struct device *device);
