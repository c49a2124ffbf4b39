"""Run a student's functions in a child process, judge the results and explain what is wrong."""

TIME_LIMIT = 5.0  # seconds for each part
