"""Judge answers, explain what is wrong, and report the marks. It knows no language and no task."""
